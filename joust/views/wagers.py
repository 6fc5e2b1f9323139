from django.http import HttpResponse
from django.urls import reverse

from campaigns.access import campaign_for, for_gm
from campaigns.forms.base import MoveForm
from campaigns.views.moves import SignedInRequest, page_move, posted, signed_in
from joust import access
from joust.forms.jousts import SwitchForm
from joust.forms.wagers import BetForm, GrantForm
from joust.queries.purses import purse
from joust.services import riding, wagers
from joust.views.moves import live_move


@signed_in
def bet(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, joust = access.joust_for(request.user, pk)
    form = BetForm(viewer, joust, posted(request))

    def perform() -> None:
        values = form.values("side", "stake", "key")
        wagers.lay_bet(joust, actor=request.user, bettor=form.cleaned_data.get("bettor"), **values)

    holds = (
        "" if viewer.is_gm else f"Your purse holds {purse(viewer.campaign, request.user):,} coins. "
    )
    return live_move(
        request,
        viewer,
        joust,
        form,
        perform,
        notice="The bet is laid.",
        heading="Lay a bet",
        lead=holds
        + ("There is no draw in a knockout." if joust.knockout else "A draw returns the stake."),
        button="Lay the bet",
    )


@signed_in
def close_bets(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, joust = for_gm(access.joust_for(request.user, pk))
    return live_move(
        request,
        viewer,
        joust,
        MoveForm(posted(request)),
        lambda: riding.close_to_bets(joust, actor=request.user),
        heading="Close this joust to bets?",
        lead="Bets that are already laid stand.",
        button="Close it",
    )


@signed_in
def grant(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_gm()
    form = GrantForm(viewer, posted(request))

    def perform() -> None:
        values = form.values("user", "amount", "note", "key")
        wagers.grant_coins(viewer.campaign, actor=request.user, **values)

    back = reverse("purses", args=[slug])
    return page_move(
        request, viewer, form, perform, back, heading="Grant coins", button="Grant them"
    )


@signed_in
def switch(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_gm()
    form = SwitchForm(posted(request))
    return page_move(
        request,
        viewer,
        form,
        lambda: wagers.set_wagers(
            viewer.campaign, actor=request.user, is_open=form.cleaned_data["on"]
        ),
        reverse("purses", args=[slug]),
        heading="Wagers",
        button="Save",
    )
