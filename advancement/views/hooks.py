from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from advancement import access
from advancement.forms.running import HookForm, HookPlanForm
from advancement.models import Hook
from advancement.queries import world
from advancement.services import hooks
from advancement.views.moves import live_pages
from campaigns.access import campaign_for
from campaigns.forms.base import MoveForm, attributes
from campaigns.views.moves import Done, SignedInRequest, make_move, page_move, posted, signed_in
from campaigns.views.paging import page_of


@require_safe
@signed_in
def hook_list(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_gm_role()
    # The statuses happen to sort in their own order: open, planned, used.
    found = world.hooks(viewer).order_by("status", "-pk")
    context = {
        "viewer": viewer,
        "tab": "sessions",
        "page": page_of(request, found, 60),
    }
    return render(request, "advancement/hooks.html", context)


@signed_in
def new_hook(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_gm()
    form = HookForm(viewer.campaign, posted(request))
    del form.fields["used"]
    return page_move(
        request,
        viewer,
        form,
        lambda: hooks.add_hook(
            viewer.campaign, actor=request.user, **form.values("text", "session", "key")
        ),
        reverse("hooks", args=[slug]),
        heading="Write a hook",
        button="Add it",
    )


@signed_in
def edit_hook(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, hook = access.kept_by_gm(request.user, Hook, pk)
    fields = ("text", "session", "used")
    form = HookForm(viewer.campaign, posted(request))
    form.edits(hook, attributes(*fields))
    return page_move(
        request,
        viewer,
        form,
        lambda: hooks.update_hook(hook, actor=request.user, **form.values(*fields)),
        hook.get_absolute_url(),
        heading="Edit or plan the hook",
        button="Save",
    )


@require_POST
@signed_in
def plan_hook(request: SignedInRequest, pk: int) -> HttpResponse:
    """One tap, from the page of the game session that it is planned for or used in."""
    viewer, hook = access.kept_by_gm(request.user, Hook, pk)
    form = HookPlanForm(viewer.campaign, request.POST)

    def perform() -> Done:
        session = hooks.update_hook(
            hook, actor=request.user, **form.values("session", "used")
        ).session
        if session is None:
            return Done(hook.get_absolute_url())
        return Done(session.get_absolute_url(), shown_on=live_pages(session))

    context = {"viewer": viewer, "heading": "Plan the hook", "button": "Save"}
    return make_move(request, form, perform, context | {"back": hook.get_absolute_url()})


@signed_in
def delete_hook(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, hook = access.kept_by_gm(request.user, Hook, pk)
    return page_move(
        request,
        viewer,
        MoveForm(posted(request)),
        lambda: hooks.delete_hook(hook, actor=request.user),
        hook.get_absolute_url(),
        heading="Delete this hook?",
        lead=str(hook),
        button="Delete",
    )
