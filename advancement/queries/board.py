"""A game session's page, as one viewer is to see it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from advancement.access import may_read, may_roll
from advancement.models import Argument, GameSession, Pick
from advancement.queries import world
from advancement.queries.arguments import arguments_of, made_by, retryable
from advancement.rules import arguments as rules
from advancement.rules.arguments import Status
from advancement.rules.odds import LADDER
from advancement.rules.prompts import ARGUING_PHASES, BRIEF_KINDS, Phase
from campaigns.access import Viewer
from campaigns.models import Character, Role

RETRIES_UNDER_A_PROMPT = 3


@dataclass(frozen=True)
class Card:
    """An argument, with what this viewer may do to it."""

    argument: Argument
    is_own: bool
    is_undecided: bool
    can_roll: bool
    can_correct: bool
    can_hook: bool
    shows_struck_text: bool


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


def board(viewer: Viewer, session: GameSession) -> dict[str, Any]:
    questions = {pick.pk: Question(pick) for pick in session.picks.all()}
    hooked = world.hooked_argument_ids(viewer, session)
    cards = [_card(viewer, argument, hooked) for argument in arguments_of(session)]
    for card in cards:
        card.argument.pick.session = session
        # A prompt that was picked between the two reads has no question yet.
        questions.setdefault(card.argument.pick_id, Question(card.argument.pick)).cards.append(card)
    if viewer.can_play and not viewer.is_gm and session.takes_arguments:
        _offer_answers(viewer, session, list(questions.values()))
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
    context = {
        "viewer": viewer,
        "session": session,
        "steps": [(phase, index <= reached) for index, phase in enumerate(phases)],
        "rounds": sorted(rounds, key=lambda one: not one.is_open),
        "cards": cards,
        "brief": list(world.entries_of(session).filter(kind__in=BRIEF_KINDS)),
        "ladder": LADDER,
    }
    if viewer.is_gm:
        next_phase = phases[reached + 1] if session.phase != Phase.CLOSED else None
        context |= _desk(viewer, session, list(questions.values())) | {"next_phase": next_phase}
    return context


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


def _card(viewer: Viewer, argument: Argument, hooked: set[int]) -> Card:
    return Card(
        argument,
        is_own=viewer.can_play and viewer.is_user(argument.author_id),
        is_undecided=argument.is_undecided,
        can_roll=may_roll(viewer, argument),
        can_correct=viewer.is_gm and not rules.bar_to_correcting(argument.state),
        can_hook=viewer.is_gm and argument.is_failed_rumour and argument.pk not in hooked,
        shows_struck_text=argument.struck and may_read(viewer, argument),
    )


def _offer_answers(viewer: Viewer, session: GameSession, questions: list[Question]) -> None:
    misses = list(retryable(session).filter(made_by(viewer))[:50])
    for question in questions:
        has_answered = any(map(viewer.is_user, question.answerer_ids))
        question.can_answer = question.pick.phase == session.phase and not has_answered
        if question.can_answer:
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
