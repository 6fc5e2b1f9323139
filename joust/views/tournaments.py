"""Moves on a tournament."""

from django.http import HttpResponse
from django.template.defaultfilters import pluralize
from django.urls import reverse

from campaigns.access import campaign_for, for_gm
from campaigns.forms.base import MoveForm
from campaigns.views.moves import Done, SignedInRequest, make_move, page_move, posted, signed_in
from joust import access
from joust.forms.jousts import SwitchForm, WarnedForm
from joust.forms.knights import FieldSizeForm, RosterForm
from joust.forms.tournaments import (
    EntriesForm,
    PaceForm,
    SeedForm,
    TermsForm,
    knights_field,
    terms_of,
)
from joust.queries import warnings
from joust.queries.knights import knights_in
from joust.services import entries, tournaments
from joust.views.moves import live_move
from joust.views.rosters import roster_move


@signed_in
def new_tournament(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_gm()
    form = TermsForm(None, posted(request))
    form.fields["knights"] = knights_field(knights_in(viewer))

    def perform() -> Done:
        made = entries.create_tournament(
            viewer.campaign,
            actor=request.user,
            terms=form.terms(),
            knight_ids=form.cleaned_data["knights"],
            **form.values("key"),
        )
        return Done(made.get_absolute_url())

    context = {
        "viewer": viewer,
        "heading": "Hold a tournament",
        "lead": "It takes entries until you start it, and you can fill the field in one tap.",
        "button": "Open the entries",
        "back": reverse("jousts", args=[slug]),
    }
    return make_move(request, form, perform, context, "joust/moves/terms.html")


@signed_in
def edit(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, tournament = for_gm(access.tournament_for(request.user, pk))
    form = TermsForm(tournament, posted(request))
    form.edits(tournament, terms_of)
    return live_move(
        request,
        viewer,
        tournament,
        form,
        lambda: entries.update_tournament(tournament, actor=request.user, terms=form.terms()),
        template="joust/moves/terms.html",
        heading="The tournament's terms",
        button="Save",
    )


@signed_in
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, tournament = for_gm(access.tournament_for(request.user, pk))
    return page_move(
        request,
        viewer,
        MoveForm(posted(request)),
        lambda: entries.delete_tournament(tournament, actor=request.user),
        reverse("jousts", args=[viewer.campaign.slug]),
        heading=f"Delete {tournament}?",
        lead="Its knights stay in the campaign.",
        button="Delete",
    )


@signed_in
def enter(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, tournament = access.tournament_for(request.user, pk)
    viewer.require_player()
    free = knights_in(viewer).exclude(entries__tournament=tournament)
    form = EntriesForm(
        [one for one in free if viewer.is_gm or access.keeps(viewer, one)], posted(request)
    )

    def perform() -> None:
        entries.enter_knights(
            tournament, actor=request.user, knight_ids=form.cleaned_data["knights"]
        )

    return live_move(
        request,
        viewer,
        tournament,
        form,
        perform,
        heading="Enter knights",
        lead="With none ticked, you enter a knight of your own.",
        button="Enter them",
    )


@signed_in
def enter_roster(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, tournament = for_gm(access.tournament_for(request.user, pk))
    form, back = RosterForm(posted(request), request.FILES or None), tournament.get_absolute_url()

    def perform() -> Done:
        roster = entries.enter_roster(
            tournament, actor=request.user, text=form.text(), previewed=form.previewed()
        )
        return Done(back, " ".join(["The roster is entered.", *roster.remarks]))

    return roster_move(
        request,
        viewer,
        tournament,
        form,
        perform,
        heading="Enter a roster",
        lead="They enter by their seeds, or in order. A name that is new here becomes a knight.",
        button="Enter them",
        back=back,
    )


@signed_in
def fill(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, tournament = for_gm(access.tournament_for(request.user, pk))
    form = FieldSizeForm(posted(request))
    return live_move(
        request,
        viewer,
        tournament,
        form,
        lambda: entries.fill_field(tournament, actor=request.user, **form.values("size")),
        heading="Fill the field",
        button="Fill it",
    )


@signed_in
def reseed(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, entrant = for_gm(access.entrant_for(request.user, pk))
    form = SeedForm(posted(request), initial={"seed": entrant.seed})
    return live_move(
        request,
        viewer,
        entrant.tournament,
        form,
        lambda: entries.reseed(entrant, actor=request.user, **form.values("seed")),
        heading=f"Seed {entrant}",
        lead="The others move up or down to make room. Byes go to the top seeds.",
        button="Save",
    )


@signed_in
def withdraw(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, entrant = access.entrant_for(request.user, pk)
    access.require_keeper(viewer, entrant.knight)
    form = WarnedForm(posted(request))
    return live_move(
        request,
        viewer,
        entrant.tournament,
        form,
        lambda: tournaments.withdraw(entrant, actor=request.user, **form.values("warned")),
        heading=f"Withdraw {entrant}?",
        subject="joust/moves/consequences.html",
        consequences=warnings.of_withdrawing(entrant.tournament),
        button="Withdraw",
    )


@signed_in
def start(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, tournament = for_gm(access.tournament_for(request.user, pk))
    return live_move(
        request,
        viewer,
        tournament,
        MoveForm(posted(request)),
        lambda: tournaments.start_tournament(tournament, actor=request.user),
        heading=f"Start {tournament}?",
        button="Start it",
    )


@signed_in
def ride(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, tournament = for_gm(access.tournament_for(request.user, pk))
    page = tournament.get_absolute_url()

    def perform() -> Done:
        count = tournaments.ride_tournament(tournament, actor=request.user)
        notice = (
            f"Rode {count} joust{pluralize(count)}."
            if count
            else "No joust can be ridden without a player."
        )
        return Done(page, notice, [page])

    context = {
        "viewer": viewer,
        "heading": "Ride all that need no player",
        "button": "Ride",
        "back": page,
    }
    return make_move(request, MoveForm(posted(request)), perform, context)


@signed_in
def pace(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, tournament = for_gm(access.tournament_for(request.user, pk))
    form = PaceForm(posted(request))
    return live_move(
        request,
        viewer,
        tournament,
        form,
        lambda: tournaments.set_pace(tournament, actor=request.user, **form.values("pace")),
        heading="Let it run by itself",
        lead="It deals one joust after another, and waits wherever a rider has a card to choose.",
        button="Let it run",
    )


@signed_in
def watch_link(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, tournament = for_gm(access.tournament_for(request.user, pk))
    form = SwitchForm(posted(request))
    return live_move(
        request,
        viewer,
        tournament,
        form,
        lambda: tournaments.set_watch_link(
            tournament, actor=request.user, wanted=form.cleaned_data["on"]
        ),
        heading="The watch link",
        button="Save",
    )
