"""What a move will do that its GM should first be told: each sentence under a key."""

from django.utils.text import Truncator

from advancement.models import GameSession
from advancement.queries.arguments import would_lapse
from campaigns import prose


def of_ending_phase(session: GameSession) -> dict[object, str]:
    lines: dict[object, str] = {
        one.pk: f"{one.speaker}: {Truncator(prose.plain(one.text)).chars(80)}"
        for one in would_lapse(session).select_related("author", "character").order_by("pk")
    }
    count, them = len(lines), "them" if len(lines) > 1 else "it"
    warning = (
        f"{count} unrolled argument{'s' * (count > 1)} will lapse when this phase ends. "
        f"Reopening it brings {them} back."
    )
    return {"": warning, **lines} if lines else {}
