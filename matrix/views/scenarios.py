"""Writing a scenario, and starting a game from it."""

from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from django.urls import reverse

from campaigns.access import campaign_for
from campaigns.forms.base import MoveForm
from campaigns.views.moves import Done, SignedInRequest, make_move, posted, signed_in
from matrix.forms.scenario import GameForm, ScenarioForm
from matrix.models import Game
from matrix.scenarios import ready_scenarios
from matrix.services import games
from matrix.views.moves import game_move, hosted_game


@signed_in
def new_game(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_player()
    chosen = request.GET.get("from", "")
    ready = ready_scenarios().get(chosen)
    initial = asdict(ready.scenario) | {"element_cap": 8} if ready else {}
    form = ScenarioForm(posted(request), initial=initial)

    def perform() -> Done:
        game = games.create_game(
            viewer.campaign,
            actor=request.user,
            scenario=form.scenario(),
            draft=form.is_draft,
            **form.house_rules(),
            **form.values("key"),
        )
        return Done(game.get_absolute_url())

    context = {
        "viewer": viewer,
        "tab": "games",
        "heading": "Start a story",
        "button": "Start the game",
        "back": reverse("games", args=[slug]),
        "ready_scenarios": ready_scenarios(),
        "chosen": chosen,
    }
    return make_move(request, form, perform, context, "matrix/moves/scenario.html")


@signed_in
def edit_draft(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = hosted_game(request, pk)
    form = ScenarioForm(posted(request))
    form.edits(reader.game, _as_typed)

    def perform() -> None:
        games.revise_draft(
            reader.game,
            actor=request.user,
            scenario=form.scenario(),
            draft=form.is_draft,
            **form.house_rules(),
        )

    return game_move(
        request,
        reader,
        form,
        perform,
        template="matrix/moves/scenario.html",
        heading="Edit the draft",
        button="Start the game",
    )


@signed_in
def start(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = hosted_game(request, pk)
    return game_move(
        request,
        reader,
        MoveForm(posted(request)),
        lambda: games.start_game(reader.game, actor=request.user),
        heading=f"Start {reader.game}?",
        lead="The scenario is posted for everyone, and its cast, locations and problem are fixed.",
        button="Start the game",
    )


@signed_in
def delete_draft(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = hosted_game(request, pk)

    def perform() -> Done:
        games.delete_draft(reader.game, actor=request.user)
        return Done(reverse("games", args=[reader.game.campaign.slug]), "The draft is deleted.")

    context = {
        "viewer": reader.viewer,
        "heading": f"Delete the draft of {reader.game}?",
        "lead": "This cannot be undone.",
        "button": "Delete",
        "back": reader.game.get_absolute_url(),
    }
    return make_move(request, MoveForm(posted(request)), perform, context)


@signed_in
def adjust(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = hosted_game(request, pk)
    form = GameForm(posted(request))
    form.edits(reader.game, _as_typed)

    def perform() -> None:
        values = form.values("title", "backstory") | form.house_rules()
        games.adjust_game(reader.game, actor=request.user, **values)

    return game_move(
        request, reader, form, perform, notice="Saved.", heading="Game settings", button="Save"
    )


def _as_typed(game: Game) -> dict[str, Any]:
    house_rules = {"element_cap": game.element_cap, "length_is_advice": not game.enforce_length}
    return asdict(game.scenario) | house_rules
