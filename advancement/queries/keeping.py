"""A campaign's arguments and chronicle, as search, the webhook and the archive have them."""

from django.db.models import QuerySet

from advancement.models import Argument, Entry, Pick
from advancement.models.arguments import STANDING
from advancement.rules.arguments import Status
from campaigns import prose
from campaigns.access import Viewer
from campaigns.archive import Archive
from campaigns.registry import Hit, News


def searchable_arguments(viewer: Viewer) -> QuerySet[Argument]:
    arguments = Argument.objects.filter(STANDING, pick__session__campaign=viewer.campaign)
    return arguments.select_related("pick__session", "author", "character").order_by("-pk")


def hit_of_argument(argument: Argument) -> Hit:
    return Hit(
        str(argument.pick.session),
        argument.get_absolute_url(),
        argument.speaker,
        " — ".join(filter(None, [argument.text, argument.because])),
        argument.status.label,
    )


def searchable_entries(viewer: Viewer) -> QuerySet[Entry]:
    return viewer.campaign.chronicle.select_related("session").order_by("-pk")


def hit_of_entry(entry: Entry) -> Hit:
    title = str(entry.session or "Before the first session")
    return Hit(title, entry.permalink, entry.get_kind_display(), entry.text)


def verdict_news(pk: int) -> News | None:
    argument = Argument.objects.filter(STANDING, pk=pk).first()
    if argument is None:
        return None
    verdict = "It happens" if argument.status == Status.SUCCEEDED else "It does not happen"
    headline = (
        f"{argument.pick.session}: {argument.speaker} needs {argument.target} "
        f"and rolls {argument.die}. {verdict}"
    )
    return News(headline, prose.plain(argument.text), argument.get_absolute_url())


def add_to_archive(archive: Archive) -> None:
    """A withdrawn argument is its author's alone, so it is left out."""
    campaign = archive.campaign
    archive.add("prompts", campaign.prompts.all(), "text kind phase retired")
    sessions = campaign.game_sessions.all()
    archive.add("sessions", sessions, "number title starts_at time_zone phase notes")
    picks = Pick.objects.filter(session__in=sessions)
    archive.add("picks", picks, "session prompt phase text kind")
    archive.add(
        "arguments",
        Argument.objects.filter(pick__in=picks, withdrawn=False),
        "pick author entered_by at_table created_at retry_of text because character contact "
        "contact_name target note die die_is_real mistyped_dice rolled_by rolled_at lapsed struck "
        "struck_by strike_reason",
    )
    entries = campaign.chronicle.all()
    archive.add("chronicle", entries, "argument session kind text character contact created_at")
    archive.add("hooks", campaign.hooks.all(), "argument session text status")
