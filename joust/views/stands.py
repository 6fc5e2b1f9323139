"""A GM's moves on the stands, and their list of its guests."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.forms.base import attributes
from campaigns.moves import Edit, Move
from campaigns.paths import path_to
from campaigns.views.paging import page_by_name
from joust import access
from joust.forms.stands import StandsRulesForm
from joust.forms.tournaments import WatchLinkForm
from joust.models import Stands
from joust.queries import bars
from joust.queries.stands import guests_of, nicknames, open_stands_of
from joust.services import stands
from joust.views.finders import GUEST, TOURNAMENT

_STREAMS = {
    "The score bar": "overlay/score/",
    "The crowd's split": "overlay/crowd/",
    "The bracket": "overlay/bracket/",
    "The bracket, to embed": "embed/",
}

switch = Move(
    TOURNAMENT / "stands",
    "switch_stands",
    for_tokens=False,
    form=WatchLinkForm,
    initial=lambda at: {"on": bool(open_stands_of(at.row))},
    service=stands.set_stands,
    heading="The stands",
    lead="While they are open, anyone who can see the big screen can bet from a phone.",
)

rules = Edit(
    TOURNAMENT / "stands/rules",
    "rule_stands",
    bar=lambda at: bars.to_ruling_stands(at.row),
    form=StandsRulesForm,
    edits=lambda row: attributes("wait", "gate_shut", "hides_nicknames")(
        getattr(row, "stands", Stands())
    ),
    service=stands.rule_stands,
    heading="The rules of the stands",
    back=lambda at: path_to("guests", at.row.pk),
)

remove = Move(
    GUEST / "remove",
    "remove_guest",
    offered=lambda at: not at.row.removed,
    service=stands.remove_guest,
    heading="Remove {row}?",
    lead="Their nickname leaves the screen, and they can bet no more.",
    button="Remove",
    notice="{row} is removed.",
)


@require_safe
def guests(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, tournament = access.tournament_for(request.user, pk)
    viewer.require_gm_role()
    page = page_by_name(request, guests_of(tournament), 50, names_of=nicknames)
    token = tournament.watch_token
    root = path_to("watch", token) if token else tournament.get_absolute_url()
    streams = [(label, root + path) for label, path in _STREAMS.items()]
    context = {
        "viewer": viewer,
        "tab": "jousts",
        "tournament": tournament,
        "page": page,
        "streams": streams,
    }
    return render(request, "joust/guests.html", context)
