"""What a move that cannot be undone will do, in the words of its confirmation."""

from joust.models import Joust, Tournament
from joust.models.jousts import STANDING
from joust.queries.draws import draw_of
from joust.queries.knights import withdrawn_from
from joust.rules.progress import dependents


def of_withdrawing(tournament: Tournament) -> str:
    if tournament.takes_entries:
        return "They leave the field, and can enter again until the tournament starts."
    return "They lose any joust that is dealt, and give walkovers in the rest. This is final."


def of_annulling(joust: Joust) -> str:
    sentences = ["Its wagers and horses are reversed, and it stays on view.", _sequel(joust)]
    sentences += (
        f"{one} ({one.label}) follows from it, and is called off."
        for one in jousts_following(joust)
        if not one.dealt_at
    )
    if joust.tournament and joust.tournament.status == Tournament.Status.FINISHED:
        sentences.append("The tournament has finished, and its places will be settled afresh.")
    return " ".join(sentences)


def jousts_following(joust: Joust) -> list[Joust]:
    """T7: those that depend on its result, the latest first."""
    if joust.tournament is None:
        return []
    keys = dependents(draw_of(joust.tournament).matches, joust.match)
    later = joust.tournament.jousts.filter(STANDING, match__in=keys)
    return list(later.select_related("first", "second").order_by("-pk"))


def _sequel(joust: Joust) -> str:
    """What takes the place of a joust once it is annulled."""
    if joust.tournament_id is None:
        return "A friendly is not ridden again, unless someone arranges another."
    gone = withdrawn_from(joust)
    if not gone:
        return "The two knights ride again."
    final = "Annulling does not undo a withdrawal"
    if len(gone) == 2:
        return f"{final}: both knights have withdrawn, so neither rides again."
    return f"{final}: {gone[0]} has withdrawn, so the other knight gets a walkover."
