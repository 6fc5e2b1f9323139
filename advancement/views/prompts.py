from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from advancement import access
from advancement.forms.running import PromptEditForm, PromptForm
from advancement.models import Prompt
from advancement.services import prompts
from campaigns.access import campaign_for
from campaigns.forms.base import attributes
from campaigns.views.moves import SignedInRequest, page_move, posted, signed_in

_FIELDS = ("text", "kind", "phase")


@require_safe
@signed_in
def library(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_gm()
    context = {"viewer": viewer, "tab": "sessions", "prompts": viewer.campaign.prompts.all()}
    return render(request, "advancement/prompts.html", context)


@signed_in
def new_prompt(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_gm()
    form = PromptForm(posted(request))
    return page_move(
        request,
        viewer,
        form,
        lambda: prompts.add_prompt(
            viewer.campaign, actor=request.user, **form.values(*_FIELDS, "key")
        ),
        reverse("prompts", args=[slug]),
        "It is in the library. Pick it for a game session to ask it.",
        heading="Write a prompt",
        button="Add it",
    )


@signed_in
def edit_prompt(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, prompt = access.kept_by_gm(request.user, Prompt, pk)
    fields = (*_FIELDS, "retired")
    form = PromptEditForm(posted(request))
    form.edits(prompt, attributes(*fields))
    return page_move(
        request,
        viewer,
        form,
        lambda: prompts.update_prompt(prompt, actor=request.user, **form.values(*fields)),
        prompt.get_absolute_url(),
        heading="Edit the prompt",
        lead="Where it has already been answered, it keeps the words that were asked.",
        button="Save",
    )
