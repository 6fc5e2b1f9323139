from collections.abc import Sequence

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from advancement.models import Argument, GameSession
from advancement.models.arguments import STANDING
from advancement.rules.prompts import Phase
from campaigns.access import Viewer
from campaigns.models import Character, User

TO_JUDGE = STANDING & Q(target=None, note="", lapsed=False)


def made_by(player: Viewer) -> Q:
    """A10: what was entered for a character with no player counts for whoever plays them now.

    A GM only keeps characters, and answers for none of them.
    """
    return Q(author=player.user) if player.has_gm_role else made_by_player(player.user)


def made_by_player(user: User | None) -> Q:
    return Q(author=user) | Q(author=None, at_table=True, character__owner=user)


def arguments_of(session: GameSession) -> QuerySet[Argument]:
    return (
        Argument.objects.filter(pick__session=session, withdrawn=False)
        .select_related("pick", "author", "entered_by", "rolled_by", "struck_by")
        .select_related("character", "contact", "retry_of__pick")
        .order_by("pk")
    )


def unrolled(session: GameSession, phase: str) -> QuerySet[Argument]:
    return Argument.objects.filter(STANDING, pick__session=session, pick__phase=phase, die=None)


def would_lapse(session: GameSession) -> QuerySet[Argument]:
    return unrolled(session, session.phase).filter(lapsed=False)


def next_to_judge(session: GameSession, after: int) -> tuple[int, Argument | None]:
    """How many are waiting, and the first past that id. Any that was skipped comes round."""
    waiting = unrolled(session, session.phase).filter(TO_JUDGE).order_by("pk")
    shown = waiting.select_related("pick", "author", "character", "contact", "retry_of")
    return waiting.count(), shown.filter(pk__gt=after).first() or shown.first()


def not_made_again(arguments: QuerySet[Argument]) -> QuerySet[Argument]:
    return arguments.exclude(Exists(Argument.objects.filter(STANDING, retry_of=OuterRef("pk"))))


def retryable(session: GameSession) -> QuerySet[Argument]:
    """A6: what failed or lapsed before this game session's open phase, newest first."""
    earlier = Q(pick__session__number__lt=session.number)
    if session.phase == Phase.POST_GAME:
        earlier |= Q(pick__session=session, pick__phase=Phase.PRE_GAME)
    missed = Argument.objects.filter(
        STANDING,
        earlier,
        Q(lapsed=True) | Q(die__lt=F("target")),
        pick__session__campaign=session.campaign_id,
    )
    return (
        not_made_again(missed)
        .select_related("pick__session", "author", "character")
        .order_by("-pk")
    )


def character_to_retry(miss: Argument, characters: Sequence[Character]) -> int | None:
    """A10: the character whom a GM must choose to make this argument again at the table."""
    if miss.author_id is None:
        return miss.character_id if miss.at_table else None
    own = (one.pk for one in characters if one.owner_id == miss.author_id)
    return miss.character_id or next(own, None)
