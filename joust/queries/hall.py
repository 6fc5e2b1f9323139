"""What a hall is shown of a tournament: on its big screen, in a stream, and on phones."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, Min, OuterRef, Q, Sum

from joust.models import GuestBet, Horse, Joust, Tournament
from joust.queries import bars, boards
from joust.queries.draws import Draw
from joust.queries.stage import Side, Stage, stage_of
from joust.queries.stands import fattest, headcount, open_stands_of, split_on, winners_in
from joust.queries.tournaments import in_the_lists, shared_draw
from joust.rules.fitting import height_of, paged

RESULT_STAYS = timedelta(seconds=5)
# The main column, in rems, alone and beside the stands' own.
_WIDE, _NARROW = 76, 56


def moment_of(tournament: Tournament) -> dict[str, Any]:
    """The joust that is riding or has just ended, and the next."""
    draw = shared_draw(tournament)
    current, upcoming = in_the_lists(draw)
    current = current if current and current.dealt_at else None
    is_riding = bool(current and not current.ended_at)
    stands, podium = open_stands_of(tournament), _podium(draw)
    return {
        "tournament": tournament,
        "stands": stands,
        "draw": draw,
        "stage": current and stage_of(current),
        "upcoming": upcoming and stage_of(upcoming),
        "is_riding": is_riding,
        # The joust that the crowd's split is of.
        "backed": current if is_riding else upcoming,
        "result_until": current and _result_until(current, tournament, RESULT_STAYS),
        # A phone soon goes back to its shields, and keeps the result in a line beneath them.
        "glance_until": current and _result_until(current, tournament, RESULT_STAYS / 2),
        # Whose stakes were last settled, even if it was annulled or never ridden.
        "closed": stands and _last_closed(tournament),
        "podium": podium,
        "is_inviting": bool(stands and not bars.to_taking_a_seat(stands)),
        "winners": winners_in(stands) if stands and podium else None,
        # Each running of an exhibition has new jousts, and new guests.
        "running": tournament.is_exhibition and tournament.jousts.aggregate(pk=Min("pk"))["pk"],
    }


def _last_closed(tournament: Tournament) -> Joust | None:
    laid = GuestBet.objects.filter(joust=OuterRef("pk"))
    ended = tournament.jousts.exclude(ended_at=None).filter(
        Q(dealt_at__isnull=False) | Exists(laid)
    )
    return ended.order_by("ended_at").last()


def _result_until(joust: Joust, tournament: Tournament, longest: timedelta) -> datetime | None:
    """At least half of any countdown is left for the bets."""
    if joust.ended_at is None:
        return None
    gap = tournament.due_at - joust.ended_at if tournament.due_at else 2 * longest
    return joust.ended_at + min(longest, gap / 2)


def _podium(draw: Draw) -> list[boards.Row]:
    placed = (boards.Row(one.place, one) for one in draw.entrants if one.place and one.place <= 3)
    return sorted(placed, key=lambda row: row.number or 0)[:4]


def screen_of(moment: dict[str, Any]) -> dict[str, Any]:
    tournament, draw, backed = moment["tournament"], moment["draw"], moment["backed"]
    width = _NARROW if moment["stands"] else _WIDE
    across = int(width // boards.COLUMN_WIDTH)
    if tournament.takes_entries:
        field = [boards.Row(None, one) for one in draw.entrants]
        return {"boards": boards.list_boards("The field", {"": field}, across)}
    pages: list[boards.Board] = []
    if not (moment["is_riding"] or tournament.due_at):
        pages += boards.draw_boards(draw, across)
        if draw.results:
            pages += boards.list_boards("Standings", boards.standing_lists(draw), across)
    number = len(draw.results) + 1
    return {
        "boards": pages,
        "strip": boards.strip_boards(draw, width, backed.pk) if backed else [],
        "joust_number": number,
        "joust_count": max(number, draw.plan.jousts),
        "records": _records(draw, moment["upcoming"]) if moment["upcoming"] else [],
    }


def overlays_of(moment: dict[str, Any]) -> dict[str, Any]:
    is_drawn = not moment["tournament"].takes_entries
    return {"boards": list(boards.draw_boards(moment["draw"], 3)) if is_drawn else []}


def _records(draw: Draw, stage: Stage) -> list[tuple[Side, int, int]]:
    """Each knight's wins and horses so far."""
    joust = stage.joust
    wins = {draw.entrants[one.seed - 1].knight_id: one.wins for one in draw.standings}
    won = Horse.objects.filter(joust__tournament=joust.tournament_id, winner__in=joust.knight_ids)
    horses = dict(won.values_list("winner").annotate(Sum("count")))
    return [(one, wins[one.knight.pk], horses.get(one.knight.pk, 0)) for one in stage.sides]


def crowd_of(moment: dict[str, Any]) -> dict[str, Any]:
    """All that a bet or a new guest changes."""
    stands, backed = moment["stands"], moment["backed"]
    split = backed and split_on(backed, stands)
    fullest = fattest(stands) if stands else []
    # Equal purses share a place, as on their phones.
    purses = [(1 + sum(other[1] > one[1] for other in fullest), one) for one in fullest]
    return {
        "stands": stands,
        "stage": moment["stage"] if moment["is_riding"] else moment["upcoming"],
        "split": split if split and (split.total or not backed.closed_to_bets) else None,
        "headcount": stands and headcount(stands),
        "purses": paged(purses, lambda one: height_of(one[1][0], 8, 1.25) + 1.1, 17, 1),
    }
