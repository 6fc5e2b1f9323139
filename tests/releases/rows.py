"""Rows for the tables that neither the sample nor the furniture fills."""

from datetime import UTC, datetime

from campaigns import models
from campaigns.services.campaigns import create_campaign, delete_campaign
from campaigns.services.merging import merge_entries
from campaigns.services.world import create_entry
from matrix.models import Action, OriginalRules
from matrix.queries.mail import Mark
from matrix.services.vetoes import ask_for_veto

# So that no server ever tries to send them.
HELD = {"held_until": datetime(2999, 1, 1, tzinfo=UTC)}


def add_the_rest():
    gm, odo = (models.User.objects.get(username=name) for name in ("maud", "odo"))
    campaign, action = models.Campaign.objects.get(slug="picardy"), Action.objects.latest("pk")
    ask_for_veto(action, actor=odo, note="Too grim.", key="sent-once")
    twin = create_entry(campaign, actor=gm, kind="place", name="The Old Mill")
    merge_entries(twin, actor=gm, into=models.Character.known.get(name="The Mill"))
    gone = create_campaign(actor=gm, name="Gone", visibility="private")
    delete_campaign(gone, actor=gm, typed_name="Gone")

    appearance = models.Appearance.objects.filter(entry__campaign=campaign).first()
    campaign.backlog.create(annal=appearance.annal, row_ids=[appearance.row_id])
    campaign.former_webhooks.create(url="http://127.0.0.1:1/former", **HELD)
    models.NamesEdition.renew()
    models.SiteSettings.objects.create(sign_up="invited")
    OriginalRules.objects.create(text="What the owner pasted.")

    topic = {"topic": "games", "topic_id": action.game_id}
    ids = {"first_message_id": "<1@example.org>", "last_message_id": "<2@example.org>"}
    mark = Mark(position=1, version=1, first_unrolled=1, vetoed=[])._asdict()
    odo.mail_threads.create(campaign=campaign, version=1, mark=mark, **topic, **ids)
    odo.reply_tokens.create(digest="0" * 64, address=odo.email, **topic)
    odo.memos.create(lines=[["Nobody adds twice running.", ""]], unposted_text="Again.", **topic)
    odo.notices.create(key="story:1:0:0", known_up_to=3)
    models.Received.objects.create(digest="1" * 64, sender=odo.email, user=odo, outcome="refused")
    models.InvitationMail.objects.create(sender=gm, address_digest="2" * 64)
    models.Letter.objects.create(address=odo.email, subject="Your account", body="A link.")
