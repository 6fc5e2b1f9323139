"""A reply's words, as moves. Mail is one more way in to `attempt`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.http import Http404, QueryDict

from campaigns.models import ReplyToken, User
from campaigns.moves import attempt, every_move
from campaigns.notices.by_mail import Done, Step
from campaigns.refusal import Refusal, conflict, forbidden
from campaigns.registry import mail_game
from campaigns.services.locking import locked


@dataclass
class Report:
    """E6: what became of each part of a reply, in its order."""

    lines: list[Done] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)
    codes: list[str] = field(default_factory=list)

    def refuse(self, refusal: Refusal, label: str = "") -> None:
        self.lines.append(Done(f"{label or 'Your reply'} was not posted. {refusal}"))
        self.codes.append(refusal.code)


def play(token: ReplyToken, text: str) -> Report:
    """Each move stands or falls alone. Call it in the transaction that records the message."""
    report = Report()
    try:
        if not token.topic:
            raise Refusal(
                "That mail was about several games. Use the reply link under the one you mean.",
                code="which-game",
            )
        game = mail_game(token.topic)
        campaign = game.find(token.user, token.topic_id)[0].campaign
        with locked(campaign.pk, token.user):
            viewer, row = game.find(token.user, token.topic_id)
            viewer.require_player()
            _take(list(game.steps(viewer, row, token.shown, text)), token.user, report)
    except Http404:
        report.refuse(forbidden("That game has gone, or you are no longer in it.", code="gone"))
    except Refusal as refusal:
        report.refuse(refusal)
    return report


def _take(steps: Sequence[Step | Refusal], actor: User, report: Report) -> None:
    for step in steps:
        if isinstance(step, Refusal):
            report.refuse(step, "Part of your reply" * (len(steps) > 1))
            continue
        try:
            made = _make(step, actor)
        except Refusal as refusal:
            if step.then:
                report.refuse(refusal, step.label)
        else:
            if step.then:
                report.lines.append(step.then(made))
                report.moves.append(step.move)


def _make(step: Step, actor: User) -> object:
    try:
        with transaction.atomic():
            outcome = attempt(every_move()[step.move], actor, step.key, _as_form(step.answers))
    except Http404:
        raise conflict("It has been deleted since that mail.", code="gone") from None
    if outcome.refusal:
        raise outcome.refusal
    return outcome.made


def _as_form(answers: Mapping[str, object]) -> QueryDict:
    sent = QueryDict(mutable=True)
    for name, value in answers.items():
        if value not in (None, []):
            sent.setlist(name, list(map(str, value if isinstance(value, list) else [value])))
    return sent
