"""Moves on a joust."""

from django.http import HttpResponse
from django.urls import reverse

from campaigns.access import campaign_for, for_gm
from campaigns.forms.base import MoveForm
from campaigns.views.moves import Done, SignedInRequest, make_move, posted, signed_in
from joust import access
from joust.forms import jousts as forms
from joust.queries import warnings
from joust.rules.hands import Way
from joust.services import friendlies, riding
from joust.views.moves import live_move


@signed_in
def new_friendly(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_player()
    form = forms.FriendlyForm(viewer, posted(request))

    def perform() -> Done:
        joust = friendlies.start_friendly(
            viewer.campaign,
            actor=request.user,
            first_id=form.cleaned_data["first"],
            second_id=form.cleaned_data["second"],
            way=form.cleaned_data["way"] or Way.RANK,
            **form.values("clock", "key"),
        )
        return Done(joust.get_absolute_url())

    context = {
        "viewer": viewer,
        "heading": "Arrange a friendly",
        "lead": "Another player's knight rides only once they accept.",
        "button": "Arrange it",
        "back": reverse("jousts", args=[slug]),
    }
    return make_move(request, form, perform, context)


@signed_in
def accept(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, joust = access.joust_for(request.user, pk)
    return live_move(
        request,
        viewer,
        joust,
        MoveForm(posted(request)),
        lambda: friendlies.accept_challenge(joust, actor=request.user),
        heading=f"Accept {joust}?",
        button="Accept",
    )


@signed_in
def cancel(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, joust = access.joust_for(request.user, pk)
    declines = request.user.pk in joust.awaiting
    return live_move(
        request,
        viewer,
        joust,
        MoveForm(posted(request)),
        lambda: friendlies.cancel_friendly(joust, actor=request.user),
        heading="Decline this challenge?" if declines else "Call this joust off?",
        lead="" if declines else "Any stakes are returned.",
        button="Decline" if declines else "Call it off",
    )


@signed_in
def deal(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, joust = access.joust_for(request.user, pk)
    form = forms.DealForm(posted(request))
    return live_move(
        request,
        viewer,
        joust,
        form,
        lambda: riding.deal_joust(joust, actor=request.user, **form.values("by_hand")),
        heading="Close the bets and ride",
        button="Ride",
    )


@signed_in
def call_pass(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, joust = access.joust_for(request.user, pk)
    form = forms.PassForm(posted(request))
    return live_move(
        request,
        viewer,
        joust,
        form,
        lambda: riding.call_pass(joust, actor=request.user, **form.values("number")),
        heading="Call the pass",
        button="Call it",
    )


@signed_in
def take_back(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, joust = access.joust_for(request.user, pk)
    form = forms.PassForm(posted(request))
    return live_move(
        request,
        viewer,
        joust,
        form,
        lambda: riding.take_back_pass(joust, actor=request.user, **form.values("number")),
        heading="Take back the last pass",
        button="Take it back",
    )


@signed_in
def let_run(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, joust = access.joust_for(request.user, pk)
    return live_move(
        request,
        viewer,
        joust,
        MoveForm(posted(request)),
        lambda: riding.let_run(joust, actor=request.user),
        heading="Let the passes run",
        button="Let them run",
    )


@signed_in
def play_card(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, joust = access.joust_for(request.user, pk)
    form = forms.CardForm(posted(request))
    return live_move(
        request,
        viewer,
        joust,
        form,
        lambda: riding.play_card(joust, actor=request.user, **form.values("card", "number")),
        heading="Play a card",
        button="Play it",
    )


@signed_in
def enter_cards(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, joust = access.joust_for(request.user, pk)
    form = forms.RealCardsForm(posted(request))

    def perform() -> None:
        first, second, number = form.values("first", "second", "number").values()
        riding.enter_cards(joust, actor=request.user, cards=(first, second), number=number)

    return live_move(
        request, viewer, joust, form, perform, heading="Enter a pass", button="Score it"
    )


@signed_in
def yield_joust(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, joust = access.joust_for(request.user, pk)
    form = forms.YieldForm(viewer, joust, posted(request))
    return live_move(
        request,
        viewer,
        joust,
        form,
        lambda: friendlies.yield_friendly(joust, actor=request.user, **form.values("side")),
        heading="Yield the joust?",
        lead="The knight who yields loses, and the bets stand.",
        button="Yield",
    )


@signed_in
def annul(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, joust = for_gm(access.joust_for(request.user, pk))
    form = forms.AnnulForm(posted(request))
    return live_move(
        request,
        viewer,
        joust,
        form,
        lambda: riding.annul_joust(joust, actor=request.user, **form.values("reason", "warned")),
        heading=f"Annul {joust}?",
        subject="joust/moves/consequences.html",
        consequences=warnings.of_annulling(joust),
        button="Annul it",
    )
