"""For a view that is written for 0.1.0. Ours share their rendering through `campaigns.live`."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from campaigns.models import Topic

SHARED_SECONDS = 0


def shared_page(
    request: HttpRequest, topic: Topic, render: Callable[[], HttpResponse]
) -> HttpResponse:
    return render()
