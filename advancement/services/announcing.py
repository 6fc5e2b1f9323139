"""Keeps a campaign's channel in step with a game session's phases. Call these under the lock."""

from advancement.models import GameSession
from advancement.rules.prompts import ARGUING_PHASES
from campaigns.services.announcing import amend_announcements, announce


def announce_phase(session: GameSession) -> None:
    amend_phases(session)
    if session.takes_arguments:
        announce(session.campaign_id, session.phase, session.pk)


def amend_phases(session: GameSession) -> None:
    for phase in ARGUING_PHASES:
        amend_announcements(session.campaign_id, phase, [session.pk])
