from collections.abc import Collection
from dataclasses import astuple, dataclass
from datetime import datetime

from django.utils import timezone

from advancement.models import Argument, GameSession, Hook, Pick, Prompt
from advancement.queries.arguments import not_made_again, unrolled, would_lapse
from advancement.rules.prompts import ARGUING_PHASES, PLAYED_PHASES, Phase
from advancement.services.announcing import amend_phases, announce_phase
from advancement.services.chronicle import Writing, add_entry
from advancement.services.prompts import stock_library
from campaigns import limits
from campaigns.models import Campaign, User
from campaigns.refusal import Refusal, conflict, require_warned
from campaigns.registry import game_apps
from campaigns.services.locking import bump, locked, once
from campaigns.services.running import locked_for_gm
from campaigns.text import clean_line, clean_moment, clean_text

HIGHEST_NUMBER = 99_999


@dataclass(frozen=True)
class Billing:
    """How a game session is announced. With no number, it takes the next or keeps its own."""

    title: str = ""
    number: int | None = None
    starts_at: datetime | None = None
    time_zone: str = ""


def create_session(
    campaign: Campaign, *, actor: User, billing: Billing, key: str = ""
) -> GameSession:
    """A1: it starts with the last one's picks, and the first with the whole library."""
    with locked(campaign.pk, actor) as viewer:

        def make() -> GameSession:
            viewer.require_gm()
            stock_library(campaign)
            last = campaign.game_sessions.order_by("number").last()
            session = GameSession(campaign=campaign, number=last.number + 1 if last else 1)
            _bill(session, billing)
            if last:
                picks = last.picks.filter(prompt__retired=False).select_related("prompt")
                _pick(session, [(pick.prompt, pick.phase) for pick in picks])
            else:
                _pick(session, [(p, p.phase) for p in campaign.prompts.filter(retired=False)])
            return session

        sent = ("session", campaign.pk, *astuple(billing))
        return once(GameSession, make, actor=actor, key=key, sent=sent)


def record_session(
    campaign: Campaign, *, actor: User, billing: Billing, recap: str = "", key: str = ""
) -> GameSession:
    """One that was played away from the site. It is closed from the start, and tells nobody."""
    with locked(campaign.pk, actor):

        def make() -> GameSession:
            session, now = create_session(campaign, actor=actor, billing=billing), timezone.now()
            session.phase, session.played_at = Phase.CLOSED, min(session.starts_at or now, now)
            session.save()
            if recap.strip():
                add_entry(campaign, actor=actor, writing=Writing(recap, session=session))
            return session

        sent = ("past session", campaign.pk, *astuple(billing), recap)
        return once(GameSession, make, actor=actor, key=key, sent=sent)


def update_session(session: GameSession, *, actor: User, billing: Billing) -> None:
    with locked_for_gm(session, actor) as session:
        _bill(session, billing)
        bump(session)
        amend_phases(session)


def write_notes(session: GameSession, *, actor: User, notes: str) -> None:
    """A11. No version moves, since nothing that a player sees has changed."""
    with locked_for_gm(session, actor) as session:
        session.notes = clean_text(notes, "The notes", limits.BACKSTORY_CHARACTERS, required=False)
        session.save()


def pick_prompts(session: GameSession, *, actor: User, picks: Collection[tuple[int, str]]) -> None:
    """A1. Each pick is the id of a prompt in the library, and a phase to ask it in."""
    with locked_for_gm(session, actor) as session:
        library = {prompt.pk: prompt for prompt in session.campaign.prompts.all()}
        if any(pk not in library or phase not in ARGUING_PHASES for pk, phase in picks):
            raise Refusal(
                "Pick prompts from this campaign's library, for pre-game or post-game.",
                code="unknown-prompt",
            )
        wanted = set(picks)
        for pick in session.picks.all():
            if (pick.prompt_id, pick.phase) in wanted:
                wanted.remove((pick.prompt_id, pick.phase))
            elif pick.arguments.filter(withdrawn=False).exists():
                raise conflict(
                    f"“{pick}” has been answered, so it stays in this game session.",
                    code="prompt-answered",
                )
            else:
                pick.delete()
        _pick(session, [(library[pk], phase) for pk, phase in sorted(wanted)])
        bump(session)
        announce_phase(session)


def move_to_phase(
    session: GameSession,
    *,
    actor: User,
    phase: str,
    confirm: bool = False,
    warned: Collection[str] | None = None,
) -> None:
    """A9. Reopening a phase revives what lapsed in it, unless that has been made again since.

    `warned` holds the ids of the arguments that the GM was told would lapse.
    """
    with locked_for_gm(session, actor) as session:
        if phase not in list(Phase):
            raise Refusal(f"The phase must be one of: {', '.join(Phase)}.", code="unknown-phase")
        if phase == session.phase:
            return
        lapsing = would_lapse(session)
        if not confirm and warned is None and (count := lapsing.count()):
            raise conflict(
                f"{count} unrolled argument{'s' if count > 1 else ''} would lapse when the "
                f"{session.get_phase_display().lower()} phase ends. Confirm that to go on.",
                code="would-lapse",
            )
        ids = lapsing.values_list("pk", flat=True)
        require_warned(ids, warned, "An argument that would lapse has come")
        Argument.objects.filter(pk__in=lapsing).update(lapsed=True)
        Argument.objects.filter(pk__in=not_made_again(unrolled(session, phase))).update(
            lapsed=False
        )
        session.phase = phase
        if phase in PLAYED_PHASES:
            session.played_at = session.played_at or timezone.now()
        elif phase == Phase.PLANNED:
            session.played_at = None
        session.save()
        bump(session)
        announce_phase(session)


def delete_session(session: GameSession, *, actor: User) -> None:
    with locked_for_gm(session, actor) as session:
        if Argument.objects.filter(pick__session=session, withdrawn=False).exists():
            raise conflict(
                f"{session} has arguments, so it cannot be deleted.", code="has-arguments"
            )
        if session.entries.exists():
            raise conflict(
                f"{session} has entries in the chronicle. Move them to another game session, "
                "or delete them, first.",
                code="has-entries",
            )
        session.hooks.filter(status=Hook.Status.PLANNED).update(status=Hook.Status.OPEN)
        amend_phases(session)
        for app in game_apps:
            app.session_deleted(session.campaign, session.pk)
        session.delete()


def _bill(session: GameSession, billing: Billing) -> None:
    session.title = clean_line(billing.title, "The title", required=False)
    session.number = session.number if billing.number is None else billing.number
    if not 0 <= session.number <= HIGHEST_NUMBER:
        raise Refusal(
            f"A game session's number must be from 0 to {HIGHEST_NUMBER:,}.", code="out-of-range"
        )
    if session.campaign.game_sessions.filter(number=session.number).exclude(pk=session.pk).exists():
        raise conflict(
            f"There is already a session {session.number}. Choose another number.",
            code="number-taken",
        )
    session.starts_at = clean_moment(billing.starts_at, "The date")
    session.time_zone = billing.time_zone
    session.save()


def _pick(session: GameSession, picks: list[tuple[Prompt, str]]) -> None:
    Pick.objects.bulk_create(
        Pick(session=session, prompt=prompt, phase=phase, text=prompt.text, kind=prompt.kind)
        for prompt, phase in picks
    )
