"""A campaign with one of everything, for the tests that walk every address or every model."""

import json
from datetime import UTC, datetime
from itertools import product

from advancement.services.chronicle import Writing, add_entry
from advancement.services.hooks import add_hook
from campaigns.models import Ban, Import, Mailbox, PushKey, StandIn, Webhook
from campaigns.services.calendars import renew_calendar
from campaigns.services.tokens import create_token
from campaigns.services.world import create_entry
from joust.rules.passes import OURS
from joust.services.friendlies import start_friendly
from joust.services.scoring import set_scoring
from joust.services.tournaments import set_watch_link
from joust.services.wagers import grant_coins, set_wagers
from matrix.services.games import close_game
from matrix.services.remarks import add_remark
from tests.advancement.moves import Evening
from tests.factories import (
    CharacterFactory,
    ContactFactory,
    GameFactory,
    InvitationFactory,
    KnightFactory,
    UserFactory,
    confirm_addresses,
)
from tests.joust.moves import back, deal, fresh, friendly, hold, open_stands, ride, sit
from tests.matrix.moves import act
from tests.pictures import hang


def furnish(cast):
    confirm_addresses(cast.gm)
    character = CharacterFactory(campaign=cast.campaign, name="Sir Aymer", owner=cast.host)
    game = GameFactory(campaign=cast.campaign, host=cast.host)
    evening = Evening(cast)
    writing = Writing("Long ago.")
    own = KnightFactory(campaign=cast.campaign, rider=cast.odo)
    running, waiting = hold(cast, 2), hold(cast, 2, start=False)
    finished = hold(cast, 2)
    for tournament in (running, finished):
        set_watch_link(tournament, actor=cast.gm, wanted=True)
    stands = open_stands(cast, running)
    guest = sit(stands, "Marmalade")
    back(guest, running.jousts.get(), 0, 5)
    ride(cast, finished.jousts.get())
    grant_coins(cast.campaign, actor=cast.gm, user=cast.odo, amount=5)
    set_wagers(cast.campaign, actor=cast.gm, is_open=True)
    set_scoring(cast.campaign, actor=cast.gm, scoring=OURS)
    Webhook.objects.create(campaign=cast.campaign, url="http://127.0.0.1:1/secret")
    knight = KnightFactory(campaign=cast.campaign)
    PushKey.current()
    mill = create_entry(
        cast.campaign, actor=cast.gm, kind="place", name="The Mill", secret="Haunted."
    )
    hidden = create_entry(cast.campaign, actor=cast.gm, name="Perrette", hidden=True)
    closed = GameFactory(campaign=cast.campaign, host=cast.host)
    act(closed, cast.aude, "Sir Aymer sees the mill.")
    close_game(closed, actor=cast.host, epilogue="It turns again.", offer=True)
    for row, field in product([cast.campaign, game], ["picture", "map"]):
        hang(row, field)
    hang(character)
    stand_in = StandIn.objects.create(
        campaign=cast.campaign,
        user=UserFactory(username="unclaimed-wat", email="", is_active=False),
    )
    cast.campaign.imported_at = datetime(2026, 1, 1, tzinfo=UTC)
    cast.campaign.save(update_fields=["imported_at"])
    return {
        "stand_in": stand_in,
        "import": Import.objects.create(user=cast.odo, alive_at=None, failure="It is cut off."),
        "place": mill,
        "picture": hang(mill),
        "hidden": hidden,
        "hidden_picture": hang(hidden),
        "appearance": mill.appearances.get(),
        "closed": closed,
        # Held, so that no server ever tries to reach it.
        "device": cast.odo.devices.create(
            name="Firefox on Android",
            endpoint="https://push.invalid/secret",
            password_stamp=cast.odo.password[-8:],
            held_until=datetime(2999, 1, 1, tzinfo=UTC),
        ),
        "feed": renew_calendar(actor=cast.odo),
        "mailbox": Mailbox.objects.create(user=cast.odo),
        "token": create_token(actor=cast.odo, name="Odo's bot", scope="read"),
        "knight": knight,
        "challenge": start_friendly(
            cast.campaign, actor=cast.aude, first_id=knight.pk, second_id=own.pk
        ),
        "pending": friendly(cast),
        "riding": deal(cast, friendly(cast, own), "AH KH QH 2H"),
        "real": deal(cast, friendly(cast, way="real")),
        "running": fresh(running),
        "waiting": waiting,
        "finished": fresh(finished),
        "stands": stands,
        "guest": guest,
        "entrant": waiting.entrants.first(),
        "session": evening.session,
        "pick": evening.pick("motive"),
        "prompt": cast.campaign.prompts.first(),
        "argument": evening.judge(evening.argue(cast.odo)),
        "failure": evening.at_table(character, real_die=1),
        "hook": add_hook(cast.campaign, actor=cast.gm, text="Wolves."),
        "entry": add_entry(cast.campaign, actor=cast.gm, writing=writing),
        "member": cast.membership(cast.aude),
        "ban": Ban.objects.create(campaign=cast.campaign, user=UserFactory(username="ganelon")),
        "invitation": InvitationFactory(campaign=cast.campaign),
        "character": character,
        "contact": ContactFactory(character=character),
        "game": game,
        "draft": GameFactory(campaign=cast.campaign, host=cast.host, draft=True),
        "action": act(game, cast.aude),
        "remark": add_remark(game, actor=cast.aude, text="Hello."),
        "problem": game.problems.get(),
    }


def furnish_site(site):
    """Furnishes a real site. Returns what each address of the access table has become there."""
    code = """
import json
from tests.factories import Cast
from tests.furnished import furnish
from tests.addresses import TABLE
things = furnish(Cast())
User.objects.filter(username="aude").update(display_name="W" * 100)
print(json.dumps({address: address.format(**things) for address in TABLE}))
"""
    return json.loads(site.shell(code))
