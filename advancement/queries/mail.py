"""A game session's mail: what one reader has to answer, judge or roll for, and what is new."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from advancement.models import Argument, GameSession, Pick
from advancement.queries.arguments import arguments_of
from advancement.rules.arguments import Status
from advancement.rules.odds import LADDER
from advancement.rules.prompts import ARGUING_PHASES, Kind, Phase
from advancement.rules.replies import MOST_ITEMS
from campaigns import prose
from campaigns.access import Viewer
from campaigns.models import Role, User, name_of
from campaigns.notices.by_mail import Block, Group, Section, Wanted, block, joined, left_on_the_site
from campaigns.queries import live_campaign_ids


class Tasks(NamedTuple):
    """Each by the number that a reply gives it. A player's numbers are those of the prompts."""

    answer: dict[int, Pick]
    rework: dict[int, Argument]
    roll: dict[int, Argument]
    judge: dict[int, Argument]


def followed(user: User) -> Iterator[tuple[int, int, bool]]:
    sessions = GameSession.objects.filter(campaign__in=live_campaign_ids(user))
    for pk, version, phase in sessions.order_by("pk").values_list("pk", "version", "phase"):
        yield pk, version, phase in ARGUING_PHASES


def section(viewer: Viewer, session: GameSession, wanted: Wanted) -> Section:
    before = wanted.mark or {"version": 0, "picks": []}
    picks, arguments = list(session.picks.filter(phase=session.phase)), list(arguments_of(session))
    tasks = _tasks(viewer, picks, arguments, dict(before.get("numbers", ())))
    numbered = tasks.rework | tasks.roll | tasks.judge
    changed = [one for one in arguments if one.changed_in > before["version"]]
    told = [
        one
        for one in changed
        if wanted.every_post
        or one.die
        or viewer.is_user(one.author_id)
        or one.pk in wanted.made_ids
        if one not in numbered.values()
    ]
    is_newly_asked = bool({pick.pk for pick in picks} - set(before["picks"]))
    only_told = picks if is_newly_asked and viewer.role != Role.PLAYER else []
    return Section(
        title=str(session),
        url=session.get_absolute_url(),
        credit=Phase(session.phase).label,
        groups=[
            Group("Arguments and results", [_told(one) for one in told[-MOST_ITEMS:]]),
            left_on_the_site(len(told[:-MOST_ITEMS]), "argument"),
            Group("The prompts", [block("", notes=[pick.text]) for pick in only_told]),
            Group("To judge", [_told(one, number) for number, one in tasks.judge.items()]),
            Group("To roll for", [_told(one, number) for number, one in tasks.roll.items()]),
            Group("Sent back to you", [_sent_back(*each) for each in tasks.rework.items()]),
            Group("Prompts to answer", [_asked(*each) for each in tasks.answer.items()]),
        ],
        has_news=is_newly_asked or any(not _is_own_doing(viewer, one) for one in changed),
        how_to_answer=list(_how_to_answer(tasks)),
        shown={
            "version": session.version,
            **{
                task: {n: row.pk for n, row in rows.items()}
                for task, rows in tasks._asdict().items()
            },
            "targets": {number: one.target for number, one in tasks.roll.items()},
        },
        mark={
            "version": session.version,
            "picks": [pick.pk for pick in picks],
            "numbers": [[one.pk, number] for number, one in numbered.items()],
        },
    )


def _tasks(
    viewer: Viewer, picks: Sequence[Pick], arguments: Sequence[Argument], given: Mapping[int, int]
) -> Tasks:
    """`given` has the last mail's numbers, by argument. None of them goes to another."""
    tasks = Tasks({}, {}, {}, {})
    standing = [one for one in arguments if one.pick in picks and not one.struck]
    by_status = {Status.SENT_BACK: tasks.rework, Status.JUDGED: tasks.roll}
    if viewer.is_gm:
        own = (one for one in standing if viewer.is_user(one.author_id) and one.status in by_status)
        waiting = (one for one in standing if one.status == Status.WAITING)
        free = (number for number in count(1) if number not in given.values())
        numbered = {given.get(one.pk) or next(free): one for one in [*waiting, *own][:MOST_ITEMS]}
        for number, one in sorted(numbered.items()):
            by_status.get(one.status, tasks.judge)[number] = one
    elif viewer.can_play:
        answers = {one.pick_id: one for one in standing if viewer.is_user(one.player_id)}
        for number, pick in enumerate(picks, 1):
            if pick.pk not in answers:
                tasks.answer[number] = pick
            elif (status := answers[pick.pk].status) in by_status:
                by_status[status][number] = answers[pick.pk]
    return tasks


def _is_own_doing(viewer: Viewer, argument: Argument) -> bool:
    if argument.struck or argument.die:
        return viewer.is_user(argument.struck_by_id if argument.struck else argument.rolled_by_id)
    is_new = argument.status == Status.WAITING
    return viewer.is_user(argument.author_id) if is_new else viewer.has_gm_role


def _asked(number: int, pick: Pick) -> Block:
    lines = "“Character:” and “Contact:” lines" if pick.kind == Kind.BOND else "a “Character:” line"
    return block(f"{number}. {pick.text}", notes=[f"It can take {lines}." * pick.names_a_character])


def _sent_back(number: int, argument: Argument) -> Block:
    told = _told(argument, number)
    return told._replace(notes=[*told.notes, f"The GM's note: {argument.note}"])


def _told(argument: Argument, number: int = 0) -> Block:
    heading = (
        f"{number}. " * bool(number) + f"{prose.isolated(argument.speaker)}, on “{argument.pick}”"
    )
    if argument.struck:
        by = prose.isolated(name_of(argument.struck_by))
        return block(heading, notes=[f"Struck by {by}: {argument.strike_reason}"])
    about = [
        argument.character and f"Character: {prose.isolated(argument.character.name)}",
        argument.contact_now and f"Contact: {prose.isolated(argument.contact_now)}",
        argument.by_mail and "By mail",
    ]
    words = argument.text + f"\n\nBecause: {argument.why}" * bool(argument.why)
    return block(heading, words, [joined(*about), result_of(argument)])


def result_of(argument: Argument) -> str:
    rolled = f"Needed {argument.target}, and rolled {argument.die}."
    return {
        Status.WAITING: "Waiting for a target.",
        Status.SENT_BACK: "Sent back for another look.",
        Status.JUDGED: f"Needs {argument.target} or more on a d20 ({argument.chance}%).",
        Status.SUCCEEDED: f"{rolled} It happens.",
        Status.FAILED: f"{rolled} Not this time: it can be argued again later.",
        Status.LAPSED: "Lapsed: its phase ended before the roll.",
    }[argument.status]


def _how_to_answer(tasks: Tasks) -> Iterator[str]:
    if len(tasks.judge) == 1:
        yield "Reply “Target 11”, with the least that the d20 must show, from 1 to 20."
    elif tasks.judge:
        example = f"{min(tasks.judge)} Target 11"
        yield f"Reply with a line such as “{example}” for each. A target is from 1 to 20."
    if tasks.judge:
        yield f"The ladder: {', '.join(f'{rung.target} {rung.label.lower()}' for rung in LADDER)}."
    if len(tasks.roll) == 1:
        yield "Reply “Roll” to roll for it."
    elif tasks.roll:
        yield f"Reply with a line such as “Roll {min(tasks.roll)}” for each."
    if tasks.rework:
        yield f"To rework what was sent back, write it again after “{min(tasks.rework)}.”"
    if numbers := [*tasks.answer, *tasks.rework]:
        yield (
            "Answer any prompt with what happens, in a paragraph that starts with its number: "
            f"“{min(numbers)}. The bridge is down.”"
        )
        yield "Give your reasons on a line below it that starts “Because:”. They lower the target."
    asked = [*tasks.answer.values(), *(one.pick for one in tasks.rework.values())]
    if any(pick.names_a_character for pick in asked):
        yield "A “Character:” line says whom it is about, unless that is your only character."


def owing_players(session: GameSession) -> Iterator[User]:
    """Those with a prompt to answer, or an argument to rework or roll for."""
    picks, arguments = list(session.picks.filter(phase=session.phase)), list(arguments_of(session))
    for member in session.campaign.memberships.filter(role=Role.PLAYER).select_related("user"):
        if any(_tasks(Viewer(session.campaign, member.user, Role.PLAYER), picks, arguments, {})):
            yield member.user
