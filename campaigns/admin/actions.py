"""Admin actions, each of which attempts a declared move on every chosen row."""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html

from campaigns.admin.site import actor_of, page_of
from campaigns.forms.base import MoveForm, new_key
from campaigns.models import User
from campaigns.moves import Finder, Found, Move, Outcome, attempt, form_for
from campaigns.moves.pages import stakes_of
from campaigns.refusal import Refusal

_FILTERS = "_changelist_filters"


class MoveAction:
    """It first shows the move's form, unless it is made `at_once` and nothing is refused.

    Its `label` is by default its name, in words. `of` leads from the admin's row to the move's.
    `fixed` gives answers that are not asked for, and `renamed` other names that answers are taken
    under. `outcome` words what became of a row. One that `makes` a row ends with a link to it.
    """

    do_not_call_in_templates = True

    def __init__(
        self,
        name: str,
        move: Move[Any],
        label: str = "",
        *,
        at_once: bool = False,
        of: Callable[[Any], Model] = lambda row: row,
        fixed: Callable[[Any], Mapping[str, object]] = lambda row: {},
        renamed: Mapping[str, str] | None = None,
        fits: Callable[[Any], object] = lambda row: True,
        outcome: Callable[[Any], str] | None = None,
        makes: bool = False,
    ) -> None:
        # Django knows an action by these two.
        self.__name__, self.short_description = name, label or name.replace("_", " ").capitalize()
        self.name, self.move, self.at_once, self.of, self.fixed = name, move, at_once, of, fixed
        self.renamed, self.fits, self.outcome = renamed or {}, fits, outcome
        self.form_class, self.makes = move.form, makes

    def is_offered(self, user: User, row: Model) -> bool:
        return bool(self.fits(row)) and self.move.is_offered(self._found(user, row))

    def version_of(self, user: User, row: Model) -> object:
        """A row's page sends it back as `seen`, for a move that has no page of its own."""
        return self.move.on.page(self._found(user, row)).get("version", "")

    def __call__(self, model_admin: Any, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse:
        # A GM's own row goes last, since removing it ends their powers.
        left = sorted(rows, key=lambda row: getattr(row, "user_id", None) == request.user.pk)
        meta, user = model_admin.opts, actor_of(request)
        listing = reverse(f"gm:{meta.app_label}_{meta.model_name}_changelist")
        is_from_row = "_from_row" in request.POST and len(left) == 1
        action = back = request.get_full_path()
        if is_from_row:
            # The filters of the list that led to the row outlast the move.
            of_row = QueryDict(request.GET.get(_FILTERS))
            filters = (request.GET if request.path == listing else of_row).urlencode()
            action = f"{listing}?{filters}" if filters else listing
            back = page_of(left[0]) + (f"?{urlencode({_FILTERS: filters})}" if filters else "")
        refused: dict[Model, Outcome] = {}
        if self.at_once or "_answered" in request.POST:
            tried = {row: self._apply(model_admin, request, row, len(left) > 1) for row in left}
            refused = {row: outcome for row, outcome in tried.items() if outcome}
            left = list(refused)
        if not left:
            if model_admin.get_queryset(request).filter(pk__in=rows).exists():
                return redirect(back)
            return redirect(action if model_admin.admin_site.has_permission(request) else "home")
        context = {
            **model_admin.admin_site.each_context(request),
            "chosen": self,
            "shown": [self._question(user, row, refused.get(row), len(left) > 1) for row in left],
            "title": self.short_description,
            "opts": meta,
            "action": action,
            "back": back,
            "is_from_row": is_from_row,
        }
        request.current_app = model_admin.admin_site.name
        is_held_back = "_shown" in request.POST and any(
            one.refusal and one.refusal.status == HTTPStatus.CONFLICT for one in refused.values()
        )
        return render(request, "admin/gm/action.html", context, status=409 if is_held_back else 200)

    def _key(self, row: Model) -> object:
        return getattr(self.of(row), self.move.on.key)

    def _found(self, user: User, row: Model, **more: Any) -> Found[Any]:
        return self.move.on.found(user, self._key(row), **more)

    def _question(
        self, user: User, row: Model, refused: Outcome | None, is_one_of_many: bool
    ) -> dict[str, Any]:
        """Rows share their answers, but for a list to tick, whose choices are each row's own.

        What was shown of the row comes back in its own `_shown`, with a key against a second send.
        """
        at = self._found(user, row, sent=refused.at.sent if refused else QueryDict())
        asked = self._asked(refused.form if refused else form_for(self.move, at), row)
        lists = [one for one in asked if isinstance(one.field, forms.MultipleChoiceField)]
        for field in lists if is_one_of_many else ():
            field.html_name = f"{row.pk}-{field.name}"
        stakes = stakes_of(self.move, at)
        sent = {"row": row.pk, "key": new_key(), "seen": self.move.on.page(at).get("version", "")}
        return {
            "row": row,
            "lead": self.move.words("lead", at),
            "lines": (stakes or {}).values(),
            "own_fields": lists,
            "shared_fields": [field for field in asked if field not in lists],
            "sent": urlencode(sent if stakes is None else sent | {"warned": " ".join(stakes)}),
        }

    def _asked(self, form: MoveForm, row: Model) -> list[forms.BoundField]:
        return [field for field in form.visible_fields() if field.name not in self.fixed(row)]

    def _answers(self, request: HttpRequest, row: Model) -> QueryDict:
        """A button on a row's page comes with that page's fields, which are no answers."""
        is_from_page = "_from_row" in request.POST and "_answered" not in request.POST
        answers = QueryDict(mutable=True) if is_from_page else request.POST.copy()
        if is_from_page:
            answers["seen"] = request.POST.get(f"_seen_{self.name}", "")
        for old, new in self.renamed.items():
            answers.setlistdefault(new, answers.getlist(old))
        for name, values in request.POST.lists():
            if name.startswith(f"{row.pk}-"):
                answers.setlist(name.partition("-")[2], values)
        for shown in map(QueryDict, answers.getlist("_shown")):
            if shown.get("row") == str(row.pk):
                answers.update(shown)
        answers.update({name: str(value) for name, value in self.fixed(row).items()})
        return answers

    def _apply(
        self, model_admin: Any, request: HttpRequest, row: Model, is_one_of_many: bool
    ) -> Outcome | None:
        """Returns its outcome if the question is worth asking again."""
        name, user, answers = f"“{row}”", actor_of(request), self._answers(request, row)
        try:
            outcome = attempt(self.move, user, self._key(row), answers)
        except Refusal as not_theirs:
            at = self._found(user, row)
            outcome = Outcome(at, form_for(self.move, at, answers), refusal=not_theirs)
        except Http404:
            messages.error(request, f"{name} is no longer there.")
            return None
        refusal = outcome.refusal
        if not refusal:
            if model_admin.get_queryset(request).filter(pk=row.pk).exists():
                model_admin.log_change(request, row, self.short_description)
            said = self.outcome(outcome.made) if self.outcome else ""
            said = said or self.move.words("notice", outcome.at, outcome.made)
            said = said or f"{self.short_description}: done for {name}."
            if self.makes:
                link = '{} <a href="{}">Open “{}”</a>'
                said = format_html(link, said, page_of(outcome.made), outcome.made)
            messages.success(request, said)
            return None
        # What a merge would do is known only once it has been given the other entry.
        was_unknown = refusal.code == "stale" and stakes_of(self.move, self._found(user, row)) == {}
        if was_unknown and stakes_of(self.move, outcome.at):
            messages.warning(request, "This is what it would do. Look it over, then confirm.")
            return outcome
        messages.error(request, f"{name}: {refusal}" if is_one_of_many else str(refusal))
        is_worth_asking = self.move.at_stake or not self.at_once or self._asked(outcome.form, row)
        return outcome if is_worth_asking else None


def preset(
    name: str,
    move: Move[Any],
    label: str = "",
    *,
    fits: Callable[[Any], object] = lambda row: True,
    of: Callable[[Any], Model] = lambda row: row,
    **answers: str,
) -> MoveAction:
    """An action that makes its move at once, with the same answers for any row."""
    return MoveAction(name, move, label, at_once=True, of=of, fixed=lambda row: answers, fits=fits)


class ServiceAction(MoveAction):
    """For a service that has no declared move. `ask` holds the fields for its answers."""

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
    ) -> None:
        move = Move(
            "",
            name,
            on=Finder[Any](lambda user, row: (None, row)),
            form=type("Answers", (MoveForm,), dict(ask or {})),
            service=service,
            heading=label,
            lead=lambda at: lead,
        )
        super().__init__(name, move, label, at_once=not lead, fits=fits, outcome=outcome)
        self.service, self.lead = service, lead

    def _key(self, row: Model) -> object:
        return row


def reason(label: str = "Reason, which everyone will see") -> forms.Field:
    return forms.CharField(label=label, widget=forms.Textarea({"rows": 3, "dir": "auto"}))
