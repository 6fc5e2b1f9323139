from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import queries
from campaigns.models import User
from campaigns.registry import game_apps
from campaigns.views.paging import page_of

CAMPAIGNS_A_PAGE = 24


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    public = queries.public_campaigns()
    if isinstance(request.user, User):
        public = public.exclude(memberships__user=request.user)
    page = page_of(request, public, CAMPAIGNS_A_PAGE)
    if not isinstance(request.user, User):
        return render(request, "campaigns/landing.html", {"public": page})
    context = {
        "public": page,
        "campaigns": queries.campaigns_of(request.user),
        "parts": [app.home_part(request.user) for app in game_apps],
    }
    return render(request, "campaigns/home.html", context)
