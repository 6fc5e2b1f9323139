"""What each format would come to, for the form of a tournament's terms."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.text import whole_number
from joust.rules.brackets import Format
from joust.rules.hands import Way
from joust.rules.plans import plan_for

USUAL_FIELD = 8
# Three passes at the steady pace and the wait after them, or a fair guess for a table's deck.
_SECONDS, _SECONDS_WITH_REAL_CARDS = 24, 90


def estimates_for(terms: QueryDict, entered: int = 0) -> dict[str, Any]:
    """The field is those who are entered or ticked, or else the `size` that is asked about."""
    named = [line for line in terms.get("named", "").splitlines() if line.strip()]
    known = entered or len(terms.getlist("knights")) + len(named)
    size = known if known > 1 else whole_number(terms.get("size")) or USUAL_FIELD
    chosen = {name: whole_number(terms.get(name)) for name in ("rounds", "groups", "advance")}
    seconds = _SECONDS_WITH_REAL_CARDS if terms.get("way") == Way.REAL else _SECONDS
    plans = [plan_for(form, size, bool(terms.get("third_place")), **chosen) for form in Format]
    return {
        "size": size,
        "is_known": known > 1,
        "seconds": seconds,
        "format": terms.get("format", Format.SINGLE),
        "plans": [(one, "" if one.bar else _roughly(one.jousts * seconds)) for one in plans],
    }


def _roughly(seconds: int) -> str:
    minutes = max(1, round(seconds / 60))
    hours, rest = divmod(5 * round(minutes / 5), 60)
    return f"{hours} h{f' {rest}' if rest else ''}" if minutes > 60 else f"{minutes} min"


@require_safe
def estimates(request: HttpRequest) -> HttpResponse:
    estimate = estimates_for(request.GET, whole_number(request.GET.get("entered")) or 0)
    return render(request, "joust/moves/estimates.html", {"estimate": estimate})
