from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from campaigns.disk import disk_trouble
from campaigns.models import Campaign


def healthz(request: HttpRequest) -> HttpResponse:
    trouble = disk_trouble() or _database_trouble()
    return HttpResponse(trouble or "ok", status=503 if trouble else 200, content_type="text/plain")


def _database_trouble() -> str:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return "The database does not answer."
    return ""
