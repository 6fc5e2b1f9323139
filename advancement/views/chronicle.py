from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from advancement import access
from advancement.forms.running import ChronicleFilter, EntryForm
from advancement.models import Entry
from advancement.queries import world
from advancement.services import chronicle
from campaigns.access import campaign_for
from campaigns.forms.base import MoveForm, attributes
from campaigns.views.downloads import download
from campaigns.views.moves import SignedInRequest, page_move, posted, signed_in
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


@require_safe
def markdown(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    context = {"campaign": viewer.campaign, "entries": world.whole_chronicle(viewer)}
    text = render_to_string("advancement/chronicle.md", context)
    return download(text, f"{viewer.campaign} chronicle", "md")


@signed_in
def new_entry(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_gm()
    form = EntryForm(viewer.campaign, posted(request))
    return page_move(
        request,
        viewer,
        form,
        lambda: chronicle.add_entry(
            viewer.campaign, actor=request.user, writing=form.writing(), **form.values("key")
        ),
        reverse("chronicle", args=[slug]),
        "It is in the chronicle.",
        heading="Write in the chronicle",
        lead="For what happened at the table, or before this campaign came here. Everyone sees it.",
        button="Add it",
    )


@signed_in
def edit_entry(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, entry = access.kept_by_gm(request.user, Entry, pk)
    form = EntryForm(viewer.campaign, posted(request))
    form.edits(entry, attributes("text", "kind", "session", "character", "contact"))
    return page_move(
        request,
        viewer,
        form,
        lambda: chronicle.update_entry(entry, actor=request.user, writing=form.writing()),
        entry.get_absolute_url(),
        heading="Edit the entry",
        button="Save",
    )


@signed_in
def delete_entry(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, entry = access.kept_by_gm(request.user, Entry, pk)
    return page_move(
        request,
        viewer,
        MoveForm(posted(request)),
        lambda: chronicle.delete_entry(entry, actor=request.user),
        entry.get_absolute_url(),
        heading="Delete this entry?",
        lead=str(entry),
        button="Delete",
    )
