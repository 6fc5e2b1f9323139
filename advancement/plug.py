"""This game's part in the pages and events that span all games."""

from functools import partial

from advancement.by_mail import BY_MAIL
from advancement.importing import IMPORTING, PROMPTS
from advancement.live import SESSION_PAGE
from advancement.queries import annals, keeping, news, search, world
from advancement.queries.fixtures import fixtures
from advancement.queries.needs import needs
from advancement.queries.volume import VOLUME
from advancement.rules.prompts import ARGUING_PHASES, Kind
from advancement.sample import add_sample
from advancement.services.chronicle import amend_deed, erase_deed, refresh_sessions, write_deed
from advancement.services.prompts import stock_library
from campaigns.access import Viewer
from campaigns.models import Campaign, Character, User
from campaigns.registry import CharacterParts, GameApp, Part, Tab
from campaigns.world.kinds import Chronicler

HISTORY_SHOWN = 60
SESSIONS = SESSION_PAGE.kind


def _landing_part(sample: Campaign | None) -> Part:
    session = sample and sample.game_sessions.order_by("number").last()
    return Part("advancement/landing.html", {"session": session})


def _home_part(user: User) -> Part:
    return Part("advancement/lists/home.html", {"sessions": world.open_sessions_of(user)[:12]})


def _campaign_part(viewer: Viewer) -> Part:
    context = {"viewer": viewer, "sessions": world.sessions_in(viewer)[:2]}
    return Part("advancement/lists/campaign.html", context)


def _character_parts(character: Character) -> CharacterParts:
    latest = list(world.history_of(character).reverse()[: HISTORY_SHOWN + 1])
    history = latest[:HISTORY_SHOWN][::-1]
    own = {
        "character": character,
        "shown_of_more": HISTORY_SHOWN if latest[HISTORY_SHOWN:] else None,
        "growth": [entry for entry in history if entry.kind == Kind.GROWTH],
        "bonds": [entry for entry in history if entry.kind == Kind.BOND and not entry.contact_id],
    }
    by_contact_id = {
        contact_id: Part(
            "advancement/lists/timeline.html",
            {"entries": [entry for entry in history if entry.contact_id == contact_id]},
        )
        for contact_id in {entry.contact_id for entry in history if entry.contact_id}
    }
    return CharacterParts(Part("advancement/lists/character.html", own), by_contact_id)


GAME_APP = GameApp(
    tabs=(Tab("Sessions", "sessions"), Tab("Chronicle", "chronicle")),
    topics=(SESSIONS,),
    landing_part=_landing_part,
    home_part=_home_part,
    campaign_part=_campaign_part,
    character_parts=_character_parts,
    campaign_created=stock_library,
    add_sample=add_sample,
    needs=needs,
    by_mail=BY_MAIL,
    news={
        "verdict": news.verdict_news,
        **{phase: partial(news.phase_news, phase) for phase in ARGUING_PHASES},
    },
    fixtures=fixtures,
    shelves=search.SHELVES,
    catalogues=search.CATALOGUES,
    named=world.sessions_in,
    add_to_archive=keeping.add_to_archive,
    annals=annals.ANNALS,
    chronicler=Chronicler(write_deed, amend_deed, erase_deed, refresh_sessions, annals.occasions),
    volumes=(VOLUME,),
    importing=IMPORTING,
    heirlooms=(PROMPTS,),
)
