from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from campaigns.models import Campaign


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.", status=503, content_type="text/plain")
    return HttpResponse("ok", content_type="text/plain")
