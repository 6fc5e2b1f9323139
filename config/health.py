import logging

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.log import log_response

from campaigns.hosting.disk import disk_trouble
from campaigns.models import Campaign

logger = logging.getLogger(__name__)


def healthz(request: HttpRequest) -> HttpResponse:
    if not (trouble := disk_trouble() or _database_trouble()):
        return HttpResponse("ok", content_type="text/plain")
    response = HttpResponse(trouble, status=503, content_type="text/plain")
    log_response("%s", trouble, response=response, request=request, logger=logger)
    return response


def _database_trouble() -> str:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return "The database does not answer."
    return ""
