import re
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from campaigns import limits
from campaigns.api import reading
from campaigns.models import Campaign, Token, User
from campaigns.services.accounts import delete_account
from campaigns.services.campaigns import delete_campaign
from campaigns.services.members import change_role, remove_member
from tests.advancement.moves import Evening
from tests.api.calling import Bot
from tests.factories import CampaignFactory, CharacterFactory, MembershipFactory
from tests.pages import client_for, words
from tests.pictures import hang


def test_a_token_is_shown_once_stored_hashed_and_revoked(cast):
    client = client_for(cast.odo)
    sent = {"name": "Overlay", "scope": "read", "campaign": "picardy", "key": "once"}
    [secret] = set(re.findall(r"tty_\w+", client.post("/profile/tokens/new/", sent).text))
    assert "tty_" not in client.post("/profile/tokens/new/", sent).text
    assert secret not in str(list(Token.objects.values()))
    assert "Overlay Read only Picardy · never used" in words(client.get("/profile/tokens/"))

    bot = Client(headers={"Authorization": f"bearer {secret}"})
    me = bot.get("/api/v1/me/").json()
    assert (me["username"], me["scope"], me["campaign"]) == ("odo", "read", "picardy")
    assert "last used" in words(client.get("/profile/tokens/"))
    client.post(f"/profile/tokens/{Token.objects.get().pk}/revoke/")
    assert bot.get("/api/v1/me/").json()["code"] == "bad-token"


def test_a_token_is_only_for_ones_own_campaigns_and_there_can_be_so_many(cast, monkeypatch):
    client, sent = client_for(cast.odo), {"name": "Bot", "scope": "play"}
    foreign = CampaignFactory(visibility="open").slug
    assert client.post("/profile/tokens/new/", sent | {"campaign": foreign}).status_code == 400
    monkeypatch.setattr(limits, "TOKENS", 1)
    assert [client.post("/profile/tokens/new/", sent).status_code for _ in range(2)] == [200, 409]


def test_its_last_use_is_kept_to_the_minute(cast):
    bot, later = Bot(cast.odo), timezone.now() + timedelta(minutes=2)
    bot.get("/me/")
    with time_machine.travel(later, tick=False):
        bot.get("/me/")
    assert Token.objects.get().last_used_at == later


def test_a_token_has_its_owners_rights_as_they_are_now(cast):
    bot, path = Bot(cast.odo), "/c/picardy/characters/new/"
    made = bot.post(path, name="Aymer").json()
    assert made["url"] == f"/characters/{made['id']}/"
    change_role(cast.membership(cast.odo), actor=cast.gm, role="spectator")
    assert bot.post(path, name="Isaut").json()["code"] == "spectator"
    remove_member(cast.membership(cast.odo), actor=cast.gm)
    assert bot.get("/c/picardy/").status_code == 404
    User.objects.filter(pk=cast.odo.pk).update(is_active=False)
    assert bot.get("/me/").status_code == 401


def test_tokens_go_with_their_account_or_their_campaign(cast):
    Bot(cast.odo), Bot(cast.aude, campaign=cast.campaign)
    delete_account(cast.odo, actor=cast.odo)
    delete_campaign(cast.campaign, actor=cast.gm, typed_name="Picardy")
    assert not Token.objects.exists()


@pytest.mark.parametrize("body", ["{", "[]", b"\xff", '{"name": "\\ud800"}', "[" * 100_000])
def test_a_body_that_is_no_json_object_changes_nothing(cast, body):
    reply = Bot(cast.odo).post("/c/picardy/characters/new/", body)
    assert (reply.status_code, cast.campaign.characters.count()) == (400, 0)


def test_refusals_are_problems_that_name_their_field(cast):
    bot = Bot(cast.gm)
    reply = bot.post("/c/picardy/settings/", name="Artois", visibility="secret").json()
    assert (reply["code"], list(reply["errors"])) == ("invalid", ["visibility"])
    assert "`visibility`" in reply["detail"]
    assert bot.get("/nowhere/").json()["code"] == "not-found"
    assert bot.post("/me/")["Allow"] == "GET, HEAD"
    assert "`page`" in bot.get("/campaigns/", page="x").json()["detail"]


def test_key_and_seen_work_as_on_a_page(cast):
    evening, odo, gm = Evening(cast), Bot(cast.odo), Bot(cast.gm)
    sent = {"prompt": evening.pick("hope"), "text": "An armourer.", "key": "k"}
    first, again = (odo.post(f"{evening.path}arguments/", sent).json() for _ in range(2))
    assert first == again
    seen = gm.get(evening.path).json()["version"]
    [argument] = odo.items(f"{evening.path}arguments/")
    assert sorted(argument["moves"]) == ["edit_argument", "withdraw_argument"]
    odo.post(f"/arguments/{first['id']}/edit/", text="A farrier.")
    assert (
        gm.post(f"/arguments/{first['id']}/judge/", target=7, seen=seen).json()["code"] == "changed"
    )
    assert gm.post(f"/arguments/{first['id']}/judge/", target=7).status_code == 200
    assert odo.items("/waiting/")[0]["sentence"] == "1 argument to roll for"


def test_what_is_waiting_is_only_from_the_tokens_campaign(cast):
    Evening(cast)
    other = MembershipFactory(user=cast.odo).campaign
    assert len(Bot(cast.odo, campaign=cast.campaign).items("/waiting/")) == 1
    assert Bot(cast.odo, campaign=other).items("/waiting/") == []


def test_a_list_is_paged(cast, monkeypatch):
    monkeypatch.setattr(reading, "ITEMS_A_PAGE", 2)
    made, bot = CharacterFactory.create_batch(5, campaign=cast.campaign), Bot(cast.odo, "read")
    for path in ("/api/v1/c/picardy/characters/", "/api/v1/c/picardy/search/?q=character"):
        urls = []
        while path:
            page = bot.client.get(path).json()
            urls, path = urls + [one["url"] for one in page["items"]], page["next"]
        assert urls == [one.get_absolute_url() for one in made]


def test_pages_the_admin_and_the_api_share_one_count_of_moves(cast, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_A_MINUTE", 2)
    client, sent = client_for(cast.gm), {"campaign": cast.campaign.pk, "text": "Wolves."}
    with time_machine.travel(timezone.now(), tick=False):
        client.post("/c/picardy/hooks/new/", sent), client.post("/gm/advancement/hook/add/", sent)
        reply = Bot(cast.gm).post("/c/picardy/hooks/new/", text="Bears.")
        assert (reply.status_code, reply["Retry-After"]) == (429, "60")
        assert "2 moves a minute" in words(client.post("/gm/advancement/hook/add/", sent))


def test_a_token_changes_no_role_by_joining_or_by_removing_a_gm(cast):
    cast.set_visibility("open")
    other = cast.membership(cast.member("ida", "gm"))
    assert Bot(cast.spectator).post("/c/picardy/join/").json()["code"] == "not-for-tokens"
    assert Bot(cast.gm).post(f"/members/{other.pk}/remove/").json()["code"] == "not-for-tokens"
    assert Bot(cast.outsider).post("/c/picardy/join/").status_code == 200


def test_a_token_fetches_the_pictures_that_its_owner_may_see(cast):
    Campaign.objects.update(visibility="private")
    address = hang(cast.campaign).get_absolute_url()
    elsewhere = MembershipFactory(user=cast.odo).campaign
    bots = Bot(cast.odo, "read"), Bot(cast.odo, campaign=elsewhere), Bot(cast.outsider)
    assert [bot.client.get(address).status_code for bot in bots] == [200, 404, 404]
