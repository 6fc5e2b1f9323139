"""A campaign's library of prompts."""

from advancement.models import GameSession, Pick, Prompt
from advancement.rules.prompts import ARGUING_PHASES, STANDARD_PROMPTS, Kind, Phase
from advancement.services.announcing import amend_phases
from campaigns import limits
from campaigns.models import Campaign, User
from campaigns.refusal import Refusal
from campaigns.services.locking import bump, locked, once
from campaigns.services.running import locked_for_gm
from campaigns.text import clean_line


def stock_library(campaign: Campaign) -> None:
    """Prompts are retired and never deleted, so an empty library has never been stocked."""
    if not campaign.prompts.exists():
        Prompt.objects.bulk_create(
            Prompt(campaign=campaign, **standard._asdict()) for standard in STANDARD_PROMPTS
        )


def add_prompt(
    campaign: Campaign, *, actor: User, text: str, kind: str, phase: str, key: str = ""
) -> Prompt:
    with locked(campaign.pk, actor) as viewer:

        def make() -> Prompt:
            viewer.require_gm()
            stock_library(campaign)
            return _word(Prompt(campaign=campaign), text, kind, phase)

        return once(
            Prompt, make, actor=actor, key=key, sent=("prompt", campaign.pk, text, kind, phase)
        )


def update_prompt(
    prompt: Prompt, *, actor: User, text: str, kind: str, phase: str, retired: bool = False
) -> Prompt:
    """Game sessions that are not over take the new wording, wherever nobody has answered it."""
    with locked_for_gm(prompt, actor) as prompt:
        prompt.retired = retired
        _word(prompt, text, kind, phase)
        unanswered = prompt.picks.filter(arguments=None).exclude(session__phase=Phase.CLOSED)
        for session in GameSession.objects.filter(pk__in=unanswered.values("session")):
            bump(session)
            amend_phases(session)
        Pick.objects.filter(pk__in=unanswered).update(text=prompt.text, kind=prompt.kind)
        return prompt


def _word(prompt: Prompt, text: str, kind: str, phase: str) -> Prompt:
    prompt.text = clean_line(text, "The prompt", limits.NOTE_CHARACTERS)
    if kind not in list(Kind):
        raise Refusal(
            "Choose the prompt's kind, which says where a success goes.", code="unknown-kind"
        )
    if phase not in ARGUING_PHASES:
        raise Refusal("A prompt's usual phase is pre-game or post-game.", code="unknown-phase")
    prompt.kind, prompt.phase = kind, phase
    prompt.save()
    return prompt
