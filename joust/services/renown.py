"""W4, W6: what the lists tell the world and the chronicle. Call these under the lock."""

import re

from campaigns.models import Campaign
from campaigns.refusal import Refusal
from campaigns.registry import chronicler
from campaigns.services import appearances
from campaigns.world.kinds import Deed
from joust.models import Joust, Knight, Tournament
from joust.queries.annal import JOUST
from joust.queries.jousts import jousts_of


def note_joust(joust: Joust) -> None:
    appearances.renote(joust.campaign_id, JOUST, [joust.pk])


def forget_joust(joust: Joust) -> None:
    appearances.forget(JOUST, joust.pk)


def crown(tournament: Tournament) -> None:
    if deed := _deed_of(tournament):
        chronicler().write(tournament.campaign_id, deed)


def uncrown(tournament: Tournament) -> None:
    chronicler().erase(tournament.campaign_id, tournament.get_absolute_url())


def follow_tournament(tournament: Tournament) -> None:
    """After it, or its champion, may have been renamed."""
    show_in_session(tournament)
    if deed := _deed_of(tournament):
        chronicler().amend(tournament.campaign_id, deed)


def follow_knight(knight: Knight) -> None:
    """After their name or their character may have changed."""
    appearances.renote(knight.campaign_id, JOUST, jousts_of(knight).values_list("pk", flat=True))
    for tournament in Tournament.objects.filter(champion=knight):
        follow_tournament(tournament)


def clean_session(campaign: Campaign, session_id: int | None) -> int | None:
    if session_id is not None and not chronicler().occasions(campaign.pk, [session_id]):
        raise Refusal("Choose a game session of this campaign.", code="other-campaign")
    return session_id


def show_in_session(held: Joust | Tournament) -> None:
    if held.session:
        chronicler().refresh(held.session)


def leave_session(campaign: Campaign, session_id: int) -> None:
    for rows in (campaign.jousts, campaign.tournaments):
        rows.filter(session=session_id).update(session=None)


def _deed_of(tournament: Tournament) -> Deed | None:
    if (champion := tournament.champion) is None:
        return None
    text = f"The champion of {_as_typed(tournament.name)} is {_as_typed(champion.name)}."
    return Deed(tournament.get_absolute_url(), text, champion.character_id, tournament.session)


def _as_typed(name: str) -> str:
    """The chronicle is prose, and a name has no markup."""
    return re.sub(r"[*_\[\]]", r"\\\g<0>", name)
