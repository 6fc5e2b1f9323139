"""A game session's page, as one viewer is to see it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet

from advancement.access import may_read, may_roll
from advancement.models import Argument, Entry, GameSession, Pick
from advancement.queries import world
from advancement.queries.arguments import arguments_of, made_by_player, retryable
from advancement.rules import arguments as rules
from advancement.rules.arguments import Status
from advancement.rules.odds import LADDER
from advancement.rules.prompts import ARGUING_PHASES, BRIEF_KINDS, Phase
from campaigns.access import Viewer
from campaigns.compiled import Compiled
from campaigns.live.cache import shared_rows
from campaigns.live.reusing import render_for_anyone
from campaigns.models import Character, Role, User, unshown
from campaigns.registry import game_apps

RETRIES_UNDER_A_PROMPT = 3
WRITTEN_SHOWN = 12


@dataclass(frozen=True)
class Card:
    """An argument, with what this viewer may do to it."""

    argument: Argument
    is_own: bool = False
    is_undecided: bool = False
    can_roll: bool = False
    can_correct: bool = False
    can_hook: bool = False
    shows_struck_text: bool = False


@dataclass
class Question:
    pick: Pick
    cards: list[Card] = field(default_factory=list)
    can_answer: bool = False
    retries: list[Argument] = field(default_factory=list)

    @property
    def answerer_ids(self) -> set[int | None]:
        return {card.argument.player_id for card in self.cards if not card.argument.struck}


@dataclass(frozen=True)
class Round:
    """One of the two phases that take arguments."""

    phase: Phase
    is_open: bool
    is_ahead: bool
    questions: list[Question]

    @property
    def answered(self) -> list[Question]:
        return [question for question in self.questions if question.cards]


@Compiled
def _picks_in(session_id: int) -> QuerySet[Pick]:
    return Pick.objects.filter(session=session_id)


@Compiled
def _arguments_in(session_id: int) -> QuerySet[Argument]:
    return arguments_of(GameSession(pk=session_id)).defer(
        *("folded", "character__description", "contact__description"),
        *(f"retry_of__{text}" for text in ("text", "because", "folded")),
        *unshown("author", "entered_by", "rolled_by", "struck_by"),
    )


@Compiled
def _brief_of(session_id: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(session=session_id, kind__in=BRIEF_KINDS)
    return entries.only("text", "argument").order_by("pk")


@Compiled
def _written_in(session_id: int) -> QuerySet[Entry]:
    """Its successes are on the page already, each as its argument."""
    entries = Entry.objects.filter(session=session_id, argument=None)
    return entries.only("text", "source", "kind").order_by("pk")[:WRITTEN_SHOWN]


def board(viewer: Viewer, session: GameSession) -> dict[str, Any]:
    """The whole page for one viewer. The site itself joins `shared_board` and `own_share`."""
    hooked = world.hooked_argument_ids(viewer, session)
    cards = [card_for(viewer, argument, hooked) for argument in _arguments_in(session.pk)]
    context = _laid_out(session, cards) | {"viewer": viewer}
    return context | _offers(viewer, session, context["questions"])


def shared_board(session: GameSession) -> dict[str, Any]:
    arguments = shared_rows(_arguments_in, session.pk)
    cards = [Card(one) for one in arguments]
    parts = (app.session_part(session.campaign, session.pk) for app in game_apps)
    held = [render_for_anyone(*part) for part in parts if part]
    return _laid_out(session, cards) | {"arguments": arguments, "held": held}


def own_share(shared: Mapping[str, Any], viewer: Viewer) -> dict[str, Any]:
    questions = [Question(one.pick, one.cards) for one in shared["questions"]]
    return {"questions": questions} | _offers(viewer, shared["session"], questions)


def _laid_out(session: GameSession, cards: list[Card]) -> dict[str, Any]:
    questions = {pick.pk: Question(pick) for pick in _picks_in(session.pk)}
    for card in cards:
        # A prompt that was picked between the two reads has no question yet.
        questions.setdefault(card.argument.pick_id, Question(card.argument.pick)).cards.append(card)
    phases = list(Phase)
    reached = phases.index(Phase(session.phase))
    rounds = [
        Round(
            phase,
            is_open=phase == session.phase,
            is_ahead=phases.index(phase) > reached,
            questions=[question for question in questions.values() if question.pick.phase == phase],
        )
        for phase in ARGUING_PHASES
    ]
    return {
        "session": session,
        "steps": [(phase, index <= reached) for index, phase in enumerate(phases)],
        "next_phase": phases[reached + 1] if session.phase != Phase.CLOSED else None,
        "rounds": sorted(rounds, key=lambda one: not one.is_open),
        "questions": list(questions.values()),
        "cards": cards,
        "brief": shared_rows(_brief_of, session.pk),
        "written": shared_rows(_written_in, session.pk),
        "successes": sum(card.argument.status == Status.SUCCEEDED for card in cards),
        "ladder": LADDER,
    }


def _offers(viewer: Viewer, session: GameSession, questions: list[Question]) -> dict[str, Any]:
    if viewer.can_play and not viewer.is_gm and session.takes_arguments:
        _offer_answers(viewer, session, questions)
    return _desk(viewer, session, questions) if viewer.is_gm else {}


def table_prompts(
    viewer: Viewer, rounds: list[Round], characters: list[Character]
) -> list[tuple[Pick, list[int]]]:
    gms = set(viewer.campaign.memberships.filter(role=Role.GM).values_list("user", flat=True))
    asked = (question for one in rounds if one.is_open for question in one.questions)
    return [(question.pick, _answered_by(question, characters, gms)) for question in asked]


def _answered_by(question: Question, characters: list[Character], gm_ids: set[int]) -> list[int]:
    """The characters for whom a GM could enter no more under this prompt."""
    standing = [card.argument for card in question.cards if not card.argument.struck]
    spoken_for = {argument.character_id for argument in standing if argument.at_table}
    players = question.answerer_ids - gm_ids - {None}
    return [one.pk for one in characters if one.pk in spoken_for or one.owner_id in players]


def card_for(viewer: Viewer, argument: Argument, hooked: set[int]) -> Card:
    return Card(
        argument,
        is_own=viewer.can_play and viewer.is_user(argument.author_id),
        is_undecided=argument.is_undecided,
        can_roll=may_roll(viewer, argument),
        can_correct=viewer.is_gm and not rules.bar_to_correcting(argument.state),
        can_hook=viewer.is_gm and argument.is_failed_rumour and argument.pk not in hooked,
        shows_struck_text=argument.struck and may_read(viewer, argument),
    )


@Compiled
def _misses(campaign_id: int, session_id: int, number: int, user_id: int) -> QuerySet[Argument]:
    """As if in the post-game phase, which adds that session's own pre-game misses."""
    session = GameSession(session_id, campaign_id=campaign_id, number=number, phase=Phase.POST_GAME)
    return retryable(session).filter(made_by_player(User(pk=user_id)))[:50]


def _offer_answers(viewer: Viewer, session: GameSession, questions: list[Question]) -> None:
    assert viewer.user
    asked = (one for one in questions if one.pick.phase == session.phase)
    unanswered = [one for one in asked if viewer.user.pk not in one.answerer_ids]
    if not unanswered:
        return
    misses = shared_rows(_misses, session.campaign_id, session.pk, session.number, viewer.user.pk)
    if session.phase != Phase.POST_GAME:
        misses = [miss for miss in misses if miss.pick.session_id != session.pk]
    for question in unanswered:
        question.can_answer = True
        alike = [miss for miss in misses if miss.pick.kind == question.pick.kind]
        question.retries = alike[:RETRIES_UNDER_A_PROMPT]


def _desk(viewer: Viewer, session: GameSession, questions: list[Question]) -> dict[str, Any]:
    asked = [question for question in questions if question.pick.phase == session.phase]
    arguments = [card.argument for question in asked for card in question.cards]
    statuses = Counter(argument.status for argument in arguments)
    answers = Counter(user_id for question in asked for user_id in question.answerer_ids)
    players = viewer.campaign.memberships.filter(role=Role.PLAYER).select_related("user")
    return {
        "to_judge": statuses[Status.WAITING],
        "to_roll": statuses[Status.JUDGED],
        "would_lapse": sum(statuses[s] for s in (Status.WAITING, Status.JUDGED, Status.SENT_BACK)),
        "asked": [question.pick for question in asked],
        "yet_to_answer": [
            (member.user, answers[member.user_id])
            for member in players.order_by("pk")
            if answers[member.user_id] < len(asked)
        ],
        "hooks": list(world.hooks_at_hand(viewer, session)),
    }
