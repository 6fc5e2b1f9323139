from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.views import EmailView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import queries
from campaigns.forms.accounts import send_confirmation
from campaigns.refusal import conflict
from campaigns.text import tidy_line


class AddressView(EmailView):  # type: ignore[misc]
    """allauth's page, less its way of putting an address in force without confirming it."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "action_primary" in request.POST:
            raise conflict(
                "A new address takes over when you open the link that was sent to it.",
                code="unconfirmed-address",
            )
        if "action_send" in request.POST:
            unconfirmed = EmailAddress.objects.filter(user=request.user, verified=False)
            for address in unconfirmed.filter(email=tidy_line(request.POST.get("email", ""))):
                send_confirmation(request, address)
            return redirect("account_email")
        response: HttpResponse = super().post(request, *args, **kwargs)
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        user = self.request.user
        own = {
            "pending": queries.pending_address(user),
            "is_unconfirmed": queries.has_unconfirmed_address(user),
        }
        return {**super().get_context_data(**kwargs), **own}
