"""Admin actions, each of which is a call of a service."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.admin.site import actor_of
from campaigns.refusal import Refusal
from campaigns.text import whole_number


class ServiceAction:
    """Calls `service(row, actor=…, **answers)` for each chosen row.

    `ask` holds the fields for those answers. They are shown on a page of their own if there is a
    `lead` to explain them, or else only after a refusal. A row's own page has a button for each
    action that `fits` it. `outcome` words what became of a row, if there is more to say than done.

    The page lists what is `at_stake` under each row, by key. It sends those keys back as `warned`,
    or else the row's `version` as `seen`, so that the service can hold back a stale answer.
    """

    do_not_call_in_templates = True

    def __init__(
        self,
        name: str,
        label: str,
        service: Callable[..., object],
        *,
        fits: Callable[[Any], object] = lambda row: True,
        lead: str = "",
        ask: Mapping[str, forms.Field] | None = None,
        outcome: Callable[[Any], str] | None = None,
        at_stake: Callable[[Any], Mapping[Any, str]] | None = None,
        version: Callable[[Any], int] | None = None,
    ) -> None:
        # Django knows an action by these two.
        self.__name__, self.short_description = name, label
        self.name, self.service, self.fits, self.lead = name, service, fits, lead
        self.outcome, self.at_stake, self.version = outcome, at_stake, version
        self.form_class: type[forms.Form] = type("Answers", (forms.Form,), dict(ask or {}))

    def __call__(self, model_admin: Any, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse:
        meta, left = model_admin.opts, list(rows)
        listing = reverse(f"gm:{meta.app_label}_{meta.model_name}_changelist")
        is_from_row = "_from_row" in request.POST and len(left) == 1
        action = listing if is_from_row else request.get_full_path()
        back = f"{listing}{left[0].pk}/change/" if is_from_row else action
        is_answered = "_answered" in request.POST or not self.lead
        form = self.form_class(request.POST if is_answered else None)
        refusals: list[Refusal] = []
        if form.is_valid():
            apply = partial(self._apply, model_admin, request, form.cleaned_data, len(left) > 1)
            refused = {row: refusal for row in left if (refusal := apply(row))}
            left, refusals = list(refused), list(refused.values())
            if not (left and (form.fields or self.version or self.at_stake)):
                if model_admin.get_queryset(request).filter(pk__in=rows).exists():
                    return redirect(back)
                return redirect(
                    action if model_admin.admin_site.has_permission(request) else "home"
                )
        context = {
            **model_admin.admin_site.each_context(request),
            "title": self.short_description,
            "opts": meta,
            "chosen": self,
            "form": form,
            "shown": [self._shown(row) for row in left],
            "action": action,
            "back": back,
            "is_from_row": is_from_row,
        }
        request.current_app = model_admin.admin_site.name
        is_held_back = "_shown" in request.POST and any(one.status == 409 for one in refusals)
        return render(request, "admin/gm/action.html", context, status=409 if is_held_back else 200)

    def _shown(self, row: Any) -> dict[str, Any]:
        at_stake = self.at_stake(row) if self.at_stake else {}
        token = self.version(row) if self.version else " ".join(map(str, at_stake))
        has_token = self.version or self.at_stake
        return {"row": row, "lines": at_stake.values(), "token": has_token and f"{row.pk}:{token}"}

    def _as_shown(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        tokens = dict(sent.partition(":")[::2] for sent in request.POST.getlist("_shown"))
        token = tokens.get(str(row.pk))
        if token is None or not (self.version or self.at_stake):
            return {}
        return {"seen": whole_number(token)} if self.version else {"warned": token.split()}

    def _apply(
        self, model_admin: Any, request: HttpRequest, answers: Any, is_one_of_many: bool, row: Any
    ) -> Refusal | None:
        name, shown = f"“{row}”", self._as_shown(request, row)
        try:
            result = self.service(row, actor=actor_of(request), **answers, **shown)
        except Refusal as refusal:
            messages.error(request, f"{name}: {refusal}" if is_one_of_many else str(refusal))
            return refusal
        if model_admin.get_queryset(request).filter(pk=row.pk).exists():
            model_admin.log_change(request, row, self.short_description)
        done = f"{self.short_description}: done for {name}."
        messages.success(request, (self.outcome and self.outcome(result)) or done)
        return None


def reason(label: str = "Reason, which everyone will see") -> forms.Field:
    return forms.CharField(label=label, widget=forms.Textarea({"rows": 3}))
