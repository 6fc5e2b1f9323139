"""A crowd that opens one live page shares one rendering of it."""

from collections.abc import Callable

from django.contrib import messages
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse

from campaigns.models import Topic

# How long a change that moves no version, such as a new display name, may go unshown.
SHARED_SECONDS = 5


def shared_page(
    request: HttpRequest, topic: Topic, render: Callable[[], HttpResponse]
) -> HttpResponse:
    """Call it after the access check. Only signed-out readers share, and only the same version."""
    if request.user.is_authenticated or request.GET or messages.get_messages(request):
        return render()
    pages, key = caches["pages"], f"{request.path}:{topic.version}"
    if content := pages.get(key):
        return HttpResponse(content)
    response = render()
    # A page that holds a CSRF token is one browser's own.
    if not request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):
        pages.set(key, response.content, SHARED_SECONDS)
    return response
