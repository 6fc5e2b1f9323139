"""Judging an argument, rolling for it, and striking it."""

from dataclasses import astuple, replace

from django.utils import timezone

from advancement.models import Argument, GameSession
from advancement.models.arguments import STANDING
from advancement.rules import arguments as rules
from advancement.rules.odds import SIDES, clean_die, clean_target
from advancement.services.arguing import (
    Claim,
    amending,
    character_in,
    file_argument,
    revive_earlier_try,
    save_change,
)
from advancement.services.consequences import enter_world, leave_world
from campaigns import limits
from campaigns.access import Viewer, role_in
from campaigns.dice import Die, fair_die
from campaigns.models import Character, Role, User
from campaigns.refusal import Refusal, conflict, enforce, forbidden
from campaigns.search.names import character_menu
from campaigns.services.announcing import amend_announcements, announce
from campaigns.services.characters import create_character
from campaigns.services.locking import locked, once
from campaigns.text import clean_text


def judge_argument(
    argument: Argument, *, actor: User, target: int | str, seen: int | None = None
) -> Argument:
    with amending(argument, actor) as (viewer, argument):
        viewer.require_gm()
        target = clean_target(target)
        enforce(rules.bar_to_changing(argument.state))
        if target != argument.target:
            enforce(rules.bar_to_changing(argument.state, seen))
            argument.target, argument.note = target, ""
            save_change(argument)
        return argument


def send_back(argument: Argument, *, actor: User, note: str, seen: int | None = None) -> Argument:
    with amending(argument, actor) as (viewer, argument):
        viewer.require_gm()
        enforce(rules.bar_to_changing(argument.state, seen))
        argument.target, argument.note = None, clean_text(note, "The note", limits.NOTE_CHARACTERS)
        save_change(argument)
        return argument


def roll_argument(
    argument: Argument,
    *,
    actor: User,
    real_die: int | str = "",
    seen: int | None = None,
    seen_target: int | str = "",
    key: str = "",
    die: Die = fair_die,
) -> Argument:
    """A4, A10: its author rolls. A GM may roll for them, or enter the die that they threw."""
    with amending(argument, actor) as (viewer, argument):

        def make() -> Argument:
            viewer.require_player()
            if not (viewer.is_gm or viewer.is_user(argument.author_id)):
                raise forbidden(
                    "Only its author, or a GM, rolls for an argument.", code="not-the-author"
                )
            if real_die != "" and not viewer.is_gm:
                raise forbidden("Only a GM can enter a real die.", code="not-a-gm")
            target = None if seen_target == "" else clean_target(seen_target)
            enforce(rules.bar_to_rolling(argument.state, seen, target))
            return _roll(argument, actor, real_die, die)

        return once(Argument, make, actor=actor, key=key, sent=("d20", argument.pk, real_die))


def argue_at_table(
    session: GameSession,
    *,
    actor: User,
    pick_id: int | None,
    claim: Claim,
    target: int | str,
    real_die: int | str = "",
    new_character: str = "",
    key: str = "",
    die: Die = fair_die,
    other_character: str = "",
) -> Argument:
    """A10: a GM enters, judges and rolls an argument in one move, for a character's player."""
    with locked(session.campaign_id, actor) as viewer:

        def make() -> Argument:
            viewer.require_gm()
            if claim.character_id is not None:
                character = character_in(session, claim.character_id)
            elif other_character.strip():
                named = character_menu(viewer.campaign).find(other_character)
                character = character_in(session, named)
            elif new_character.strip():
                character = create_character(
                    viewer.campaign, actor=actor, name=new_character, owner=None
                )
            else:
                raise Refusal(
                    "Choose the character whose player is arguing, or name a new one.",
                    code="character-needed",
                )
            author = _author_at_table(viewer, character, claim.retry_of)
            argument = Argument(author=author, entered_by=actor, at_table=True)
            file_argument(argument, session, pick_id, replace(claim, character_id=character.pk))
            argument.target = clean_target(target)
            return _roll(argument, actor, real_die, die)

        sent = ("table", session.pk, pick_id, *astuple(claim), new_character, target, real_die)
        sent += (other_character,) if other_character else ()
        return once(Argument, make, actor=actor, key=key, sent=sent)


def correct_die(argument: Argument, *, actor: User, real_die: int | str) -> Argument:
    with amending(argument, actor) as (viewer, argument):
        viewer.require_gm()
        enforce(rules.bar_to_correcting(argument.state))
        face, before = clean_die(real_die), argument.status
        if face == argument.die:
            return argument
        argument.mistyped_dice.append(argument.die)
        argument.die = face
        if argument.status != before and argument.retries.filter(STANDING).exists():
            raise conflict(
                "This argument has been made again since. Strike the later try first.",
                code="made-again",
            )
        save_change(argument)
        amend_announcements(viewer.campaign.pk, "verdict", [argument.pk])
        if argument.status != before:
            (enter_world if argument.status == rules.Status.SUCCEEDED else leave_world)(argument)
        return argument


def strike_argument(
    argument: Argument, *, actor: User, reason: str, seen: int | None = None
) -> Argument:
    """A8."""
    with amending(argument, actor) as (viewer, argument):
        viewer.require_gm()
        if argument.struck or argument.withdrawn:
            raise conflict(f"This argument was already {argument.status}.", code="struck")
        enforce(rules.bar_of_unseen_change(argument.state, seen))
        argument.strike_reason = clean_text(reason, "The reason", limits.NOTE_CHARACTERS)
        argument.struck, argument.struck_by = True, actor
        amend_announcements(viewer.campaign.pk, "verdict", [argument.pk])
        save_change(argument)
        leave_world(argument)
        revive_earlier_try(argument)
        return argument


def _author_at_table(gm: Viewer, character: Character, retry_of: int | None) -> User | None:
    """A GM who keeps the characters of players without accounts is not their author.

    An earlier try about this character stays with whoever made it, who may play someone else.
    """
    about_them = Argument.objects.filter(pk=retry_of or 0, character=character).first()
    maker = about_them.author if about_them else None
    author = maker if maker and role_in(gm.campaign, maker) == Role.PLAYER else character.owner
    return None if author and role_in(gm.campaign, author) == Role.GM else author


def _roll(argument: Argument, roller: User, real_die: int | str, die: Die) -> Argument:
    argument.die_is_real = real_die != ""
    argument.die = clean_die(real_die) if argument.die_is_real else die(SIDES)
    argument.rolled_by, argument.rolled_at = roller, timezone.now()
    save_change(argument)
    if argument.status == rules.Status.SUCCEEDED:
        enter_world(argument)
    announce(argument.pick.session.campaign_id, "verdict", argument.pk)
    return argument
