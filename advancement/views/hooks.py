from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from advancement.forms.running import HookForm, HookPlanForm, NewHookForm
from advancement.queries import world
from advancement.services import hooks
from advancement.views.finders import HOOK, live_pages
from campaigns.access import campaign_for
from campaigns.forms.base import ConfirmationForm, attributes
from campaigns.forms.edits import writing_at_stake
from campaigns.moves import CAMPAIGN, Move, gm, gm_role
from campaigns.moves.pages import SignedInRequest, signed_in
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


new_hook = Move(
    "c/<slug:slug>/hooks/new/",
    "new_hook",
    on=CAMPAIGN,
    require=gm,
    form=NewHookForm,
    form_args=lambda at: [at.campaign],
    service=hooks.add_hook,
    heading="Write a hook",
    button="Add it",
    back="hooks",
)

edit_hook = Move(
    "hooks/<int:pk>/edit/",
    "edit_hook",
    on=HOOK,
    require=gm_role,
    form=HookForm,
    form_args=lambda at: [at.campaign],
    edits=attributes("text", "session", "used"),
    service=hooks.update_hook,
    heading="Edit or plan the hook",
)

# One tap, from the page of the game session that it is planned for or used in.
plan_hook = Move(
    "hooks/<int:pk>/plan/",
    "plan_hook",
    on=HOOK,
    require=gm_role,
    form=HookPlanForm,
    form_args=lambda at: [at.campaign],
    service=hooks.update_hook,
    heading="Plan the hook",
    leads_to=lambda at, hook: (hook.session or hook).get_absolute_url(),
    shown_on=lambda at, hook: live_pages(hook.session) if hook.session else (),
    methods=["POST"],
)

delete_hook = Move(
    "hooks/<int:pk>/delete/",
    "delete_hook",
    on=HOOK,
    require=gm_role,
    form=ConfirmationForm,
    at_stake=lambda at: writing_at_stake(("The hook", at.row.text)),
    service=hooks.delete_hook,
    heading="Delete this hook?",
    lead="This cannot be undone.",
    button="Delete",
)
