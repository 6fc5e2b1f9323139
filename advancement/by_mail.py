"""E4: a reply to a game session's mail, as declared moves."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.urls import reverse

from advancement.access import session_for
from advancement.forms.arguments import wording_of
from advancement.models import Argument, GameSession
from advancement.queries import mail
from advancement.rules import replies
from campaigns import queries
from campaigns.access import Viewer
from campaigns.notices.by_mail import ByMail, Done, Step
from campaigns.refusal import Refusal, conflict
from campaigns.services.replying import note_came_by_mail
from campaigns.text import name_key

Shown = Mapping[str, Any]


def _steps(
    viewer: Viewer, session: GameSession, shown: Shown, text: str
) -> Iterator[Step | Refusal]:
    for item in replies.read_reply(text, [*map(int, shown["answer"] | shown["rework"])]):
        try:
            yield _step(viewer, session, shown, item)
        except Refusal as refusal:
            yield refusal


def _step(viewer: Viewer, session: GameSession, shown: Shown, item: replies.Item) -> Step:
    seen = {"seen": shown["version"]}
    if isinstance(item, replies.Stray):
        raise Refusal(
            "Some of its words answer no prompt. Start each answer with its prompt's number."
            if shown["answer"] or shown["rework"]
            else "Some of its words are neither a target nor a roll.",
            code="stray-words",
        )
    if isinstance(item, replies.Target):
        number = _number(item.number, shown["judge"], "argument to judge", "{} Target 11")
        answers = seen | {"target": item.target}
        return Step("judge", shown["judge"][number], answers, _judged, f"The target for {number}")
    if isinstance(item, replies.Roll):
        number = _number(item.number, shown["roll"], "argument to roll for", "Roll {}")
        answers = seen | {"target": shown["targets"][number]}
        return Step(
            "roll_argument", shown["roll"][number], answers, _rolled, f"Your roll for {number}"
        )
    number = _number(item.number, shown["answer"] | shown["rework"], "open prompt", "{}.")
    label, said = f"Your answer to {number}", _said(viewer, item)
    if old := Argument.objects.filter(pk=shown["rework"].get(number, 0)).first():
        return Step("edit_argument", old.pk, wording_of(old) | said | seen, _argued, label)
    pick = session.picks.filter(pk=shown["answer"].get(number, 0)).first()
    if pick is None:
        raise conflict(f"Prompt {number} is no longer asked.", code="unknown-prompt")
    if pick.names_a_character and "character" not in said:
        said["character"] = _character(viewer, None)
    return Step("argue", session.pk, said | {"prompt": pick.pk}, _argued, label)


def _number(given: int | None, known: Mapping[str, int], what: str, example: str) -> str:
    """As the mail numbered it. Where it had only one, that needs no number."""
    if given is None and len(known) == 1:
        return next(iter(known))
    if str(given) in known:
        return str(given)
    if given is None and known:
        sentence = f"That mail had more than one {what}. Say which: “{example.format(min(known))}”."
        raise Refusal(sentence, code="which-one")
    numbered = "" if given is None else f" numbered {given}"
    raise Refusal(f"That mail had no {what}{numbered}.", code="not-in-that-mail")


def _said(viewer: Viewer, answer: replies.Answer) -> dict[str, object]:
    said: dict[str, object] = {name: answer.said(name) for name in answer.fields}
    if name := answer.said("character"):
        said["character"] = _character(viewer, name)
    else:
        said.pop("character", None)
    return said


def _character(viewer: Viewer, name: str | None) -> int:
    """With no name, the sender's only one."""
    everyone = list(queries.characters(viewer))
    keys = {name_key(name), name_key(name.rstrip("."))} if name else set()
    named = [one for one in everyone if name_key(one.name) in keys]
    active = [one for one in everyone if not one.retired]
    own = [one for one in (named if name else active) if viewer.is_user(one.owner_id)]
    if len(found := own or named) == 1:
        return found[0].pk
    names = ", ".join(one.name for one in everyone[:30])
    raise Refusal(
        (f"“{name}” is not one character's name. " if name else "An answer is about someone. ")
        + (
            f"Add a “Character:” line with one of these: {names}." if names else "Ask a GM for one."
        ),
        code="unknown-character" if name else "character-needed",
    )


def _argued(argument: Argument) -> Done:
    note_came_by_mail(argument)
    sentence = f"Your argument on “{argument.pick}” is posted. You can edit it until the roll:"
    return Done(sentence, reverse("edit_argument", args=[argument.pk]), argument.pk)


def _judged(argument: Argument) -> Done:
    sentence = f"{argument} on “{argument.pick}” needs {argument.target}. To change that:"
    return Done(sentence, reverse("judge", args=[argument.pk]), argument.pk)


def _rolled(argument: Argument) -> Done:
    sentence = f"You rolled for “{argument.pick}”. {mail.result_of(argument)}"
    return Done(sentence, argument.get_absolute_url(), argument.pk)


BY_MAIL = ByMail(
    GameSession.TOPIC, session_for, mail.followed, mail.section, _steps, replies.KEYWORDS
)
