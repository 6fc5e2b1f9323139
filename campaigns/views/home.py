from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import queries
from campaigns.models import User
from campaigns.registry import game_apps
from campaigns.sample import sample_on_show
from campaigns.views.paging import page_by_name, page_of

CAMPAIGNS_A_PAGE = 24


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    public = queries.public_campaigns()
    if isinstance(request.user, User):
        public = public.exclude(pk__in=request.user.memberships.values("campaign"))
    page = page_of(request, public, CAMPAIGNS_A_PAGE, anchor="public")
    if not isinstance(request.user, User):
        sample = sample_on_show()
        games = [part for app in game_apps if (part := app.landing_part(sample))]
        shown = {"public": page, "sample": sample, "games": games}
        return render(request, "campaigns/landing.html", shown)
    own = queries.campaigns_of(request.user)
    context = {
        "public": page,
        "campaigns": page_by_name(request, own, CAMPAIGNS_A_PAGE, "own", "own"),
        "import": queries.unfinished_import(request.user),
        "parts": [app.home_part(request.user) for app in game_apps],
    }
    return render(request, "campaigns/home.html", context)
