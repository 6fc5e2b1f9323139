"""The tournaments, in the campaign's book."""

from collections.abc import Iterator

from campaigns.book.kinds import Passage, Piece, Style, Volume
from campaigns.models import Campaign
from campaigns.prose import isolated
from joust.models import Joust, Tournament
from joust.queries.annal import result_of


def _tournaments(campaign: Campaign) -> Iterator[Piece]:
    started = campaign.tournaments.filter(is_exhibition=False).exclude(
        status=Tournament.Status.ENTRIES
    )
    for tournament in started.select_related("champion").order_by("pk"):
        yield Passage(Style.CHAPTER, tournament.name)
        entrants = list(tournament.entrants.select_related("knight").order_by("place", "seed"))
        plan = f"{tournament.get_format_display()} · {len(entrants)} knights"
        yield Passage(Style.NOTE, f"{plan} · {_outcome(tournament)}")
        yield from _rounds(tournament)
        if placed := [f"{one.place}. {isolated(one.knight.name)}" for one in entrants if one.place]:
            yield Passage(Style.HEADING, "The places")
            yield from (Passage(Style.LINE, line) for line in placed)


def _outcome(tournament: Tournament) -> str:
    if tournament.champion:
        return f"Won by {isolated(tournament.champion.name)}"
    return "No champion" if tournament.status == Tournament.Status.FINISHED else "Under way"


def _rounds(tournament: Tournament) -> Iterator[Piece]:
    ridden = tournament.jousts.filter(status=Joust.Status.FINISHED).defer("deal")
    rounds: dict[str, list[str]] = {}
    for joust in ridden.select_related("first", "second").order_by("pk"):
        rounds.setdefault(joust.label, []).append(result_of(joust))
    for label, results in rounds.items():
        yield Passage(Style.HEADING, label)
        yield from (Passage(Style.LINE, result) for result in results)


VOLUME = Volume("The tournaments", 30, _tournaments)
