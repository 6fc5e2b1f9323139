from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.forms.tokens import TokenForm
from campaigns.models import User
from campaigns.moves import ACCOUNT, Finder, Move, attempt
from campaigns.moves.pages import SignedInRequest, move_page, show_outcome, signed_in
from campaigns.services import tokens


@require_safe
@signed_in
def token_list(request: SignedInRequest) -> HttpResponse:
    own = request.user.tokens.select_related("campaign").order_by("-pk")
    return render(request, "campaigns/tokens.html", {"tokens": own})


@signed_in
def _show_once(request: SignedInRequest) -> HttpResponse:
    """The answer itself holds the token, since a redirect would have to store it somewhere."""
    if request.method != "POST":
        return move_page(request, new_token, None)
    outcome = attempt(new_token, request.user, None, request.POST)
    if outcome.refusal:
        return show_outcome(request, new_token, outcome)
    response = render(request, "campaigns/token_made.html", {"token": outcome.made})
    response["Cache-Control"] = "no-store"
    return response


new_token: Move[User] = Move(
    ACCOUNT / "profile/tokens/new",
    for_tokens=False,
    form=TokenForm,
    service=tokens.create_token,
    heading="Make a token",
    lead="It lets a bot, an overlay or a script act as you, through the API.",
    button="Make it",
    back="tokens",
    context=lambda at: {"is_plain": True},
    view=_show_once,
)

revoke_token = Move(
    Finder(access.own_token, under="profile/tokens") / "revoke",
    for_tokens=False,
    service=tokens.revoke_token,
    heading="Revoke “{row}”?",
    lead="Whatever uses it stops working at once.",
    button="Revoke it",
    notice="The token is revoked.",
    back="tokens",
)
