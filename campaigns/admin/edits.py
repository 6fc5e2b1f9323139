"""The admin's share of the rule in `campaigns.forms.edits`, for both GMs and the owner."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.forms.models import BaseInlineFormSet
from django.http import HttpRequest, QueryDict

from campaigns import limits
from campaigns.admin.log import UnnamedLog
from campaigns.forms.edits import Base, Merging, changes_in, clash


class MergingForm(Merging, forms.ModelForm):  # type: ignore[type-arg]
    base = Base()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.note_base()

    def full_clean(self) -> None:
        # A new row has nothing stored to merge with.
        (forms.ModelForm if self.instance._state.adding else Merging).full_clean(self)


class MergingFormSet(BaseInlineFormSet):  # type: ignore[type-arg]
    """Rows may have come and gone since the page was opened. It takes those that are left."""

    def __init__(self, data: Any = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(data, *args, **kwargs)
        self.lost: list[forms.ValidationError] = []
        # A page that was opened before its row had this inline sends nothing of it.
        was_absent = f"{self.prefix}-TOTAL_FORMS" not in self.data
        if self.is_bound and (was_absent or self.management_form.is_valid()):
            self._leave_out_lost_rows()

    def add_fields(self, form: Any, index: int | None) -> None:
        """A table's headings are no labels."""
        super().add_fields(form, index)
        for field in form.visible_fields():
            widget = field.field.widget
            getattr(widget, "widget", widget).attrs["aria-label"] = field.label

    def _leave_out_lost_rows(self) -> None:
        stored = {str(row.pk): row for row in self.get_queryset()}
        opened, rows, kept = self.initial_form_count(), [], []
        for index in range(self.total_form_count()):
            prefix = self.add_prefix(index)
            if index >= opened:
                kept.append(index)
            elif row := stored.pop(self.data.get(f"{prefix}-id", ""), None):
                rows.append(row)
                kept.append(index)
            else:
                typed = changes_in(self.data, f"{prefix}-base").items()
                gone = f"of a {self.model._meta.verbose_name} that has been removed"
                self.lost += [clash(f"The {name} {gone}", text, None) for name, text in typed]
        self._queryset = rows
        self.data = _renumbered(self.data, self.prefix, kept, len(rows))  # type: ignore[arg-type]
        del self.management_form

    def clean(self) -> None:
        if self.lost:
            raise forms.ValidationError(self.lost)
        # Django passes over the errors of a row that is ticked for deletion.
        if self.can_delete and any(form.is_stale for form in self.initial_forms):
            raise forms.ValidationError("A row below has changed since you opened this page.")
        super().clean()


def _renumbered(data: QueryDict, prefix: str, kept: list[int], stored: int) -> QueryDict:
    places, result = {str(old): new for new, old in enumerate(kept)}, QueryDict(mutable=True)
    for name, values in data.lists():
        index, _, field = name.removeprefix(f"{prefix}-").partition("-")
        if name.startswith(f"{prefix}-") and index in places:
            result.setlist(f"{prefix}-{places[index]}-{field}", values)
    result[f"{prefix}-TOTAL_FORMS"], result[f"{prefix}-INITIAL_FORMS"] = str(len(kept)), str(stored)
    return result


class ReadersOrder(ChangeList):
    def get_ordering_field(self, field_name: Any) -> Any:
        is_a_name = field_name == "name" and hasattr(self.model, "sort_key")
        return "sort_key" if is_a_name else super().get_ordering_field(field_name)


class MergingAdmin(UnnamedLog, admin.ModelAdmin[Any]):
    form: Any = MergingForm

    def lock(self, request: HttpRequest, row: Any) -> None:
        """Whatever lock a save of this row would take."""
        list(self.model._base_manager.select_for_update(no_key=True).filter(pk=row.pk))

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        row = super().get_object(request, *args, **kwargs)
        is_a_save = request.method == "POST" and request.path.endswith("/change/")
        if row and is_a_save:
            self.lock(request, row)
            return super().get_object(request, *args, **kwargs)
        return row

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        (title, first), *rest = super().get_fieldsets(request, obj)
        fields = [name for name in first["fields"] if name != "base"]
        if obj and self.has_change_permission(request, obj):
            fields.append("base")
        return [(title, {**first, "fields": fields}), *rest]

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **more: Any
    ) -> Any:
        page = super().render_change_form(request, context, *args, **more)
        formsets = [inline.formset for inline in context["inline_admin_formsets"]]
        shown = [context["adminform"].form, *(form for formset in formsets for form in formset)]
        if any(getattr(form, "is_stale", False) for form in shown) or any(
            getattr(formset, "lost", ()) for formset in formsets
        ):
            page.status_code = HTTPStatus.CONFLICT
        return page

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ReadersOrder

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return super().get_search_results(request, queryset, search_term[: limits.QUERY_CHARACTERS])
