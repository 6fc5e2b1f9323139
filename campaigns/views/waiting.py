from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import access
from campaigns.models import User
from campaigns.moves.pages import SignedInRequest, signed_in
from campaigns.notices.waiting import mark_seen, needs_of
from campaigns.push.on_screen import page_of
from campaigns.services.accounts import choose_mail


@require_POST
@signed_in
def count(request: SignedInRequest) -> HttpResponse:
    """Keeps an open page's count up to date. `showing` is its path, if it is on screen."""
    needs = needs_of(request.user)
    mark_seen(request.user, needs, request.POST.get("showing", ""))
    return JsonResponse({"count": len(needs), "pages": [page_of(need) for need in needs]})


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """RFC 8058: a mail program posts here with no cookie, and must not be redirected.

    A GET only asks, since mail scanners fetch every link.
    """
    user = access.mailbox_by_token(token).user
    if request.method == "POST":
        choose_mail(actor=user, mail=User.Mail.NONE)
    context = {"is_stopped": user.mail == User.Mail.NONE, "account": user}
    return render(request, "campaigns/unsubscribe.html", context)
