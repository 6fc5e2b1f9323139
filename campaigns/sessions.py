"""Django's sign-ins, in its own table, read by a query that is written once."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.compiled import Compiled


@Compiled
def _stored(session_key: str) -> QuerySet[Any, tuple[str, datetime]]:
    return Session.objects.filter(pk=session_key).values_list("session_data", "expire_date")


class SessionStore(db.SessionStore):
    """Its name is part of the salt that sign-ins are signed with."""

    def load(self) -> dict[str, Any]:
        stored = _stored.first(self.session_key or "")
        if stored and stored[1] > timezone.now():
            return self.decode(stored[0])
        return super().load()
