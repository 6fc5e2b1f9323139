from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from advancement.forms.running import PromptEditForm, PromptForm
from advancement.services import prompts
from advancement.views.finders import PROMPT
from campaigns.access import campaign_for
from campaigns.forms.base import attributes
from campaigns.moves import CAMPAIGN, Move, gm, gm_role
from campaigns.moves.pages import SignedInRequest, signed_in


@require_safe
@signed_in
def library(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_gm()
    context = {"viewer": viewer, "tab": "sessions", "prompts": viewer.campaign.prompts.all()}
    return render(request, "advancement/prompts.html", context)


new_prompt = Move(
    "c/<slug:slug>/prompts/new/",
    "new_prompt",
    on=CAMPAIGN,
    require=gm,
    form=PromptForm,
    service=prompts.add_prompt,
    heading="Write a prompt",
    button="Add it",
    notice="It is in the library. Pick it for a game session to ask it.",
    back="prompts",
)

edit_prompt = Move(
    "prompts/<int:pk>/edit/",
    "edit_prompt",
    on=PROMPT,
    require=gm_role,
    form=PromptEditForm,
    edits=attributes("text", "kind", "phase", "retired"),
    service=prompts.update_prompt,
    heading="Edit the prompt",
    lead="Where it has already been answered, it keeps the words that were asked.",
)
