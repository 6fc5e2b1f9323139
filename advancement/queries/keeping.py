"""A campaign's game sessions, as the archive has them."""

from advancement.models import Argument, Pick
from advancement.queries.news import verdict_news
from advancement.queries.search import (
    hit_of_argument,
    hit_of_entry,
    searchable_arguments,
    searchable_entries,
)
from campaigns.archive import Archive

# All but the first have moved since 0.1.0, and can still be imported from here.
__all__ = [
    "add_to_archive",
    "hit_of_argument",
    "hit_of_entry",
    "searchable_arguments",
    "searchable_entries",
    "verdict_news",
]


def add_to_archive(archive: Archive) -> None:
    """A withdrawn argument is its author's alone, so it is left out."""
    campaign = archive.campaign
    archive.include("prompts", campaign.prompts.all(), "text kind phase retired")
    sessions = campaign.game_sessions.all()
    archive.include("sessions", sessions, "number title starts_at time_zone phase notes played_at")
    picks = Pick.objects.filter(session__in=sessions)
    archive.include("picks", picks, "session prompt phase text kind")
    archive.include(
        "arguments",
        Argument.objects.filter(pick__in=picks, withdrawn=False),
        "pick author entered_by at_table created_at retry_of text because character contact "
        "contact_name target note die die_is_real mistyped_dice rolled_by rolled_at lapsed struck "
        "struck_by strike_reason by_mail made_contact",
    )
    entries = campaign.chronicle.all()
    archive.include(
        "chronicle",
        entries,
        "argument session kind text character contact created_at source reworded",
    )
    archive.include("hooks", campaign.hooks.all(), "argument session text status predates_success")
