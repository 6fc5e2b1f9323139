"""This game's part in the pages and events that span all games."""

from dataclasses import replace

from campaigns.access import Viewer
from campaigns.models import Campaign, Character, User
from campaigns.registry import CharacterParts, GameApp, Part, Tab
from joust.access import watch_tokens
from joust.hall import OVERLAYS, SCREEN
from joust.importing import HEIRLOOMS, IMPORTING
from joust.live import JOUST_PAGE, TOURNAMENT_PAGE
from joust.models import Knight
from joust.queries import annal, keeping, news
from joust.queries.jousts import jousts_awaiting
from joust.queries.knights import knights_in
from joust.queries.needs import needs
from joust.queries.sessions import held_in
from joust.queries.stands import exhibition_in
from joust.queries.tournaments import tournaments_in
from joust.queries.volume import VOLUME
from joust.sample import add_sample
from joust.seats import STANDS
from joust.services.knights import follow_owner
from joust.services.leaving import unname, unseat
from joust.services.renown import leave_session
from joust.services.timers import do_due_work, extend_clocks

JOUSTS = JOUST_PAGE.kind
TOURNAMENTS = replace(TOURNAMENT_PAGE.kind, watch_tokens=watch_tokens)


def _landing_part(sample: Campaign | None) -> Part:
    return Part("joust/landing.html", {"stands": sample and exhibition_in(sample)})


def _home_part(user: User) -> Part:
    return Part("joust/lists/home.html", {"jousts": jousts_awaiting(user)[:10]})


def _campaign_part(viewer: Viewer) -> Part:
    tournaments = tournaments_in(viewer).filter(is_exhibition=False)[:2]
    lists = Part("joust/lists/campaign.html", {"viewer": viewer, "tournaments": tournaments})
    context = {"lists": lists, "exhibition": exhibition_in(viewer.campaign)}
    return Part("joust/hall/campaign.html", context)


def _character_parts(character: Character) -> CharacterParts:
    knights = Knight.objects.filter(character=character).select_related("character")
    return CharacterParts(facts=Part("joust/lists/character.html", {"knights": knights}))


def _session_part(campaign: Campaign, session_id: int) -> Part | None:
    held = held_in(campaign, session_id)
    return Part("joust/lists/session.html", held) if any(held.values()) else None


def _session_offers(viewer: Viewer, session_id: int) -> Part | None:
    context = {"viewer": viewer, "session_id": session_id}
    return Part("joust/lists/session_offers.html", context) if viewer.can_play else None


GAME_APP = GameApp(
    tabs=(Tab("Jousts", "jousts"),),
    topics=(JOUSTS, TOURNAMENTS, SCREEN.kind, OVERLAYS.kind, STANDS),
    landing_part=_landing_part,
    home_part=_home_part,
    campaign_part=_campaign_part,
    character_parts=_character_parts,
    role_changed=unseat,
    do_due_work=do_due_work,
    resume=extend_clocks,
    owner_changed=follow_owner,
    forget=unname,
    needs=needs,
    news={"joust": news.result_news, "champion": news.champion_news},
    named=lambda viewer: [*knights_in(viewer), *tournaments_in(viewer)],
    add_to_archive=keeping.add_to_archive,
    add_sample=add_sample,
    annals=(annal.ANNAL,),
    lately=annal.lately,
    session_part=_session_part,
    session_offers=_session_offers,
    session_deleted=leave_session,
    volumes=(VOLUME,),
    importing=IMPORTING,
    heirlooms=HEIRLOOMS,
)
