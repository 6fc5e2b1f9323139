from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from advancement.forms.running import HookForm, HookPlanForm, NewHookForm
from advancement.queries import world
from advancement.services import hooks
from advancement.views.finders import HOOK, live_pages
from campaigns.access import campaign_for
from campaigns.forms.edits import writing_at_stake
from campaigns.moves import CAMPAIGN, Deletion, Edit, Move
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
    CAMPAIGN / "hooks/new",
    form=NewHookForm,
    needs=["text"],
    service=hooks.add_hook,
    heading="Write a hook",
    button="Add it",
    back="hooks",
)

edit_hook = Edit(
    HOOK / "edit",
    form=HookForm,
    needs=["text"],
    service=hooks.update_hook,
    heading="Edit or plan the hook",
)

# One tap, from the page of the game session that it is planned for or used in.
plan_hook = Move(
    HOOK / "plan",
    form=HookPlanForm,
    service=hooks.update_hook,
    heading="Plan the hook",
    leads_to=lambda at, hook: (hook.session or hook).get_absolute_url(),
    shown_on=lambda at, hook: live_pages(hook.session) if hook.session else (),
    methods=["POST"],
)

start_story = Move(
    HOOK / "story",
    offered=lambda at: not at.row.used,
    service=hooks.start_story,
    heading="Start a story from this hook?",
    lead="You get a draft, which no player sees yet. Its backstory is the hook, and its cast and "
    "locations are those of the world that the hook names.",
    button="Draft the story",
    leads_to=lambda at, draft: f"{draft.get_absolute_url()}edit/",
)

delete_hook = Deletion(
    HOOK / "delete",
    at_stake=lambda at: writing_at_stake(("The hook", at.row.text)),
    service=hooks.delete_hook,
    heading="Delete this hook?",
)
