from collections.abc import Iterator
from itertools import pairwise

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from advancement.forms.running import ChronicleFilter, EntryForm
from advancement.models import Entry
from advancement.queries import world
from advancement.services import chronicle
from advancement.views.finders import ENTRY
from campaigns.access import Viewer, campaign_for
from campaigns.costly import downloading
from campaigns.forms.edits import writing_at_stake
from campaigns.moves import CAMPAIGN, Deletion, Edit, Move
from campaigns.snapshot import snapshot
from campaigns.views.downloads import long_download
from campaigns.views.paging import page_of


@require_safe
def read_chronicle(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    form = ChronicleFilter(viewer.campaign, request.GET)
    entries = (
        world.chronicle(viewer, **form.cleaned_data) if form.is_valid() else Entry.objects.none()
    )
    context = {
        "viewer": viewer,
        "tab": "chronicle",
        "filter": form,
        "page": page_of(request, entries, 100),
    }
    return render(
        request, "advancement/chronicle.html", context, status=400 if form.errors else 200
    )


@downloading
@require_safe
def markdown(request: HttpRequest, slug: str) -> HttpResponseBase:
    with snapshot():
        viewer = campaign_for(request.user, slug)
        return long_download(_as_markdown(viewer), f"{viewer.campaign} chronicle", "md")


def _as_markdown(viewer: Viewer) -> Iterator[str]:
    yield render_to_string("advancement/chronicle.md", {"campaign": viewer.campaign})
    last = None
    for entries in world.chronicle_in_batches(viewer):
        opening = [
            (entry, before is None or before.session_id != entry.session_id)
            for before, entry in pairwise([last, *entries])
            if entry
        ]
        yield render_to_string("advancement/chronicle_entries.md", {"entries": opening})
        last = entries[-1]


new_entry = Move(
    CAMPAIGN / "chronicle/new",
    form=EntryForm,
    needs=["text"],
    service=chronicle.add_entry,
    heading="Write in the chronicle",
    lead="For what happened at the table, or before this campaign came here. Everyone sees it.",
    button="Add it",
    notice="It is in the chronicle.",
    back="chronicle",
)

edit_entry = Edit(
    ENTRY / "edit",
    offered=lambda at: not at.row.argument_id,
    form=EntryForm,
    needs=["text"],
    service=chronicle.update_entry,
    heading="Edit the entry",
)

delete_entry = Deletion(
    ENTRY / "delete",
    offered=edit_entry.offered,
    at_stake=lambda at: writing_at_stake(("The entry", at.row.text)),
    service=chronicle.delete_entry,
    heading="Delete this entry?",
)
