from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from advancement.forms.running import PromptEditForm, PromptForm
from advancement.services import prompts
from advancement.views.finders import PROMPT
from campaigns.access import campaign_for
from campaigns.moves import CAMPAIGN, Edit, Move
from campaigns.moves.pages import SignedInRequest, signed_in


@require_safe
@signed_in
def library(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_gm()
    context = {"viewer": viewer, "tab": "sessions", "prompts": viewer.campaign.prompts.all()}
    return render(request, "advancement/prompts.html", context)


new_prompt = Move(
    CAMPAIGN / "prompts/new",
    form=PromptForm,
    needs=["text"],
    service=prompts.add_prompt,
    heading="Write a prompt",
    button="Add it",
    notice="It is in the library. Pick it for a game session to ask it.",
    back="prompts",
)

edit_prompt = Edit(
    PROMPT / "edit",
    form=PromptEditForm,
    needs=["text"],
    service=prompts.update_prompt,
    heading="Edit the prompt",
    lead="Where it has already been answered, it keeps the words that were asked.",
)
