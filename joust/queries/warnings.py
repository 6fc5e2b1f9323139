"""What a move that cannot be undone will do: its confirmation's sentences, each under a key."""

from joust.models import Joust, Knight, Tournament
from joust.models.jousts import STANDING
from joust.queries import bars
from joust.queries.draws import draw_of
from joust.queries.knights import withdrawn_from

_MOST_NAMED = 8


def of_withdrawing(tournament: Tournament) -> dict[str, str]:
    if tournament.takes_entries:
        return {"leave": "They leave the field, and can enter again until the tournament starts."}
    return {
        "lose": "They lose any joust that is dealt, and give walkovers in the rest. This is final."
    }


def of_annulling(joust: Joust) -> dict[str, str]:
    gone = withdrawn_from(joust) if joust.tournament_id else []
    return {
        "reverse": "Its wagers and horses are reversed, and it stays on view.",
        f"withdrawn-{len(gone)}": _sequel(joust, gone),
        **_of_what_follows(joust),
    }


def of_correcting(joust: Joust) -> dict[str, str]:
    again = "It is annulled, and opened again with its earlier passes and the same bets."
    return {"again": again, **_of_what_follows(joust)}


def of_undoing_the_start(tournament: Tournament) -> dict[str, str]:
    sentences = {"back": "It takes entries again, and every stake is returned."}
    for entrant in tournament.entrants.filter(withdrawn=True).select_related("knight"):
        sentences[f"gone-{entrant.pk}"] = f"{entrant} has withdrawn, and leaves the field."
    return sentences


def _of_what_follows(joust: Joust) -> dict[str, str]:
    sentences = {}
    following = jousts_following(joust)
    if following[_MOST_NAMED:]:
        dealt = sum(bool(one.dealt_at) for one in following)
        outcome = f"{dealt} must be annulled first" if dealt else "they are called off"
        key = f"jousts-{following[0].pk}-{dealt}"
        sentences[key] = f"{len(following)} jousts follow from it, and {outcome}."
    else:
        for one in following:
            outcome = "so annul that first" if one.dealt_at else "and is called off"
            sentences[f"joust-{one.pk}"] = f"{one} ({one.label}) follows from it, {outcome}."
    if joust.tournament and joust.tournament.status == Tournament.Status.FINISHED:
        sentences["places"] = "The tournament has finished, and its places will be settled afresh."
    return sentences


def jousts_following(joust: Joust) -> list[Joust]:
    """T7: those that depend on its result, the latest first."""
    if joust.tournament is None or bars.to_annulling(joust):
        return []
    keys, _ = draw_of(joust.tournament).following(joust.match)
    later = joust.tournament.jousts.filter(STANDING, match__in=keys)
    return list(later.select_related("first", "second").order_by("-pk"))


def _sequel(joust: Joust, gone: list[Knight]) -> str:
    """What takes the place of a joust once it is annulled."""
    if joust.tournament_id is None:
        return "A friendly is not ridden again, unless someone arranges another."
    if not gone:
        return "The two knights ride again."
    final = "Annulling does not undo a withdrawal"
    if len(gone) == 2:
        return f"{final}: both knights have withdrawn, so neither rides again."
    return f"{final}: {gone[0]} has withdrawn, so the other knight gets a walkover."
