"""A whole campaign as one JSON document. docs/addresses.md gives the format."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.access import Viewer
from campaigns.models import Contact, User

FORMAT = "tiltyard-campaign"
# Keys may be added within a version. Removing one, or changing its meaning, needs the next.
VERSION = 1


class Archive:
    """Columns are named one by one, so that a new secret is never exported by accident."""

    def __init__(self, viewer: Viewer) -> None:
        viewer.require_gm_role()
        self.campaign = campaign = viewer.campaign
        self._people: set[int] = set()
        self._data: dict[str, Any] = {
            "format": FORMAT,
            "version": VERSION,
            "exported_at": timezone.now(),
            "campaign": {
                name: getattr(campaign, name)
                for name in ("name", "slug", "description", "visibility", "created_at", "archived")
            },
        }
        self.add("members", campaign.memberships.all(), "user role joined_at")
        self.add("characters", campaign.characters.all(), "name description owner")
        contacts = Contact.objects.filter(character__campaign=campaign)
        self.add("contacts", contacts, "character name description")

    def add(self, name: str, rows: QuerySet[Any], columns: str) -> list[dict[str, Any]]:
        names = ["id", *columns.split()]
        self._data[name] = table = list(rows.order_by("pk").values(*names))
        for column in names:
            if rows.model._meta.get_field(column).related_model is User:
                self._people.update(filter(None, (row[column] for row in table)))
        return table

    def note(self, name: str, value: object) -> None:
        self._data[name] = value

    def document(self) -> dict[str, Any]:
        people = User.objects.in_bulk(sorted(self._people)).values()
        listed = [{"id": user.pk, "name": user.name, "arms": user.arms} for user in people]
        return self._data | {"people": listed}
