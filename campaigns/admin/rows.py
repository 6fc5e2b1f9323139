"""The base of every page in the GMs' admin: their own campaigns' rows, written by services."""

from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.text import capfirst

from campaigns.access import campaigns_run_by
from campaigns.admin.actions import ServiceAction
from campaigns.admin.edits import MergingAdmin, MergingForm, MergingFormSet
from campaigns.admin.site import actor_of, gm_site
from campaigns.forms.edits import changes_in
from campaigns.models import Campaign, User
from campaigns.refusal import Refusal
from campaigns.text import tidy_text, whole_number

Row = TypeVar("Row", bound=models.Model)
_REFUSAL = "tiltyard.refusal"
_CAMPAIGN = "tiltyard.campaign"


class TypedText(forms.CharField):
    """Keeps a first line's indent, as the site's own forms do."""

    def to_python(self, value: Any) -> str:
        return tidy_text(value or "")


class OwnRows(admin.options.BaseModelAdmin):  # type: ignore[type-arg]
    """What a page and an inline have in common."""

    can_add = True
    can_edit = True
    formfield_overrides = {
        models.TextField: {"form_class": TypedText, "widget": forms.Textarea({"rows": 5})}
    }

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_add

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        has_page = obj and obj.pk and hasattr(obj, "get_absolute_url")
        return obj.get_absolute_url() if has_page else None

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        campaigns = campaigns_run_by(request.user)
        if _CAMPAIGN in request.META:
            campaigns = campaigns.filter(pk=request.META[_CAMPAIGN])
        related = db_field.related_model
        if related is Campaign:
            kwargs["queryset"] = choices = campaigns.filter(archived=False).order_by("sort_key")
            kwargs["initial"] = choices[0].pk if len(choices) == 1 else None
        elif related is User:
            members = User.objects.filter(memberships__campaign__in=campaigns)
            kwargs["queryset"] = members.distinct().order_by("sort_key")
        else:
            page: Any = gm_site.get_model_admin(related)
            own = {f"{page.campaign_path}__in": campaigns}
            kwargs["queryset"] = page.get_queryset(request).filter(**own)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)


class CampaignRowAdmin(OwnRows, MergingAdmin, admin.ModelAdmin[Row]):
    # The lookup from a row to its campaign.
    campaign_path = "campaign"
    fixed_once_made: list[str] = []
    change_form_template = "admin/gm/change_form.html"
    ordering = ["-pk"]
    list_per_page = 50

    def save_through_service(self, row: Row, actor: User) -> models.Model | None:
        """Calls the service for a row that holds the form's values. Returns a row that is new."""
        raise NotImplementedError

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Row]:
        own = {f"{self.campaign_path}__in": campaigns_run_by(request.user)}
        return super().get_queryset(request).filter(**own)

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Row | None:
        """Also narrows the form's choices to this row's campaign."""
        row: Row | None = super().get_object(request, *args, **kwargs)
        if row:
            request.META[_CAMPAIGN] = self._campaign_id(row)
        return row

    def lock(self, request: HttpRequest, row: Row) -> None:
        list(Campaign.objects.select_for_update().filter(pk=self._campaign_id(row)))

    def _campaign_id(self, row: Row) -> Any:
        same = self.model._default_manager.filter(pk=row.pk)
        return same.values_list(self.campaign_path, flat=True).first()

    def get_readonly_fields(self, request: HttpRequest, obj: Row | None = None) -> list[str]:
        return [*self.readonly_fields, *(self.fixed_once_made if obj else ())]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [*self.list_display, "on_site"]

    @admin.display(description="On the site")
    def on_site(self, row: Row) -> str:
        return format_html('<a href="{}">View</a>', self.get_view_on_site_url(row))

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return bool(self.can_edit or obj is None)

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        """Django's own deletion would pass the services by. An action does it."""
        return False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Only the listed filters: any other would let a GM probe columns that they cannot see."""
        listed = (entry[0] if isinstance(entry, tuple) else entry for entry in self.list_filter)
        column = lookup.removesuffix("__exact").removesuffix("__isnull").removesuffix("__id")
        return column in ("campaign", *listed)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """An action's button saves nothing, so it hands back whatever was typed."""
        actions = {action.name: action for action in self._service_actions()}
        action = actions.get(request.POST.get("action", ""))
        rows = self.get_queryset(request).filter(pk=whole_number(object_id) or 0)
        if not (action and rows):
            return super().change_view(request, object_id, *args, **kwargs)
        for base in (name for name in request.POST if name.endswith("base")):
            for name, typed in changes_in(request.POST, base).items():
                label, text = name.replace("_", " "), " ".join(typed)
                messages.warning(request, f"Your change to the {label} was not saved: “{text}”")
        return action(self, request, rows)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            # The transaction is rolled back. A second pass shows the form as it was filled in.
            request.META[_REFUSAL] = str(refusal)
            return super().changeform_view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, *args, **kwargs)
        sentence = request.META.get(_REFUSAL)

        def refuse(self: forms.BaseForm) -> None:
            raise forms.ValidationError(str(sentence))

        return type(form.__name__, (form,), {"clean": refuse}) if sentence else form

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **more: Any
    ) -> Any:
        row = context["original"]
        actions = self._service_actions() if row and not self._is_archived(row) else []
        context["row_actions"] = [one for one in actions if one.fits(row)]
        context["title"] = context["title"] if row is None else capfirst(self.opts.verbose_name)
        return super().render_change_form(request, context, *args, **more)

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        is_wanted = form.has_changed() or not change
        if is_wanted and (made := self.save_through_service(obj, actor_of(request))):
            obj.pk = made.pk
            obj.refresh_from_db()

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        rows, actor = formset.save(commit=False), actor_of(request)
        inline: Any = next(one for one in self.inlines if one.model is formset.model)
        steps = [(row, True) for row in formset.deleted_objects] + [(row, False) for row in rows]
        for row, is_deleted in sorted(steps, key=lambda step: inline.goes_last(step[0], actor)):
            if is_deleted:
                inline.delete_through_service(row, actor=actor)
            elif made := inline.save_through_service(row, actor):
                row.pk = made.pk

    def response_change(self, request: HttpRequest, obj: Row) -> HttpResponse:
        if not self.get_queryset(request).filter(pk=obj.pk).exists():
            messages.success(request, "It is saved. You are no longer a GM of that campaign.")
            return redirect("home")
        return super().response_change(request, obj)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def _is_archived(self, row: Row) -> bool:
        """A campaign's own page has the actions that restore or delete it."""
        if self.model is Campaign:
            return False
        archived = {f"{self.campaign_path}__archived": True}
        return self.model._default_manager.filter(pk=row.pk, **archived).exists()

    def _service_actions(self) -> list[ServiceAction]:
        return [action for action in self.actions or () if isinstance(action, ServiceAction)]


class RowInline(OwnRows, admin.TabularInline):  # type: ignore[type-arg]
    """Its rows are saved as on their own page. Deleting needs `delete_through_service`."""

    form = MergingForm
    formset = MergingFormSet
    extra = 0
    delete_through_service: Any = None

    @staticmethod
    def goes_last(row: Any, actor: User) -> bool:
        return False

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*(self.fields or ()), *["base"] * self.can_edit]

    @classmethod
    def save_through_service(cls, row: Any, actor: User) -> Any:
        page: Any = gm_site.get_model_admin(cls.model)
        return page.save_through_service(row, actor)

    def get_view_on_site_url(self, obj: Any = None) -> None:
        return None

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_edit

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.delete_through_service is not None


class ReadOnlyInline(RowInline):
    can_add = can_edit = False


class OwnCampaignFilter(admin.SimpleListFilter):
    """Django's own filter would list every campaign on the site."""

    title = parameter_name = "campaign"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.campaign_path = model_admin.campaign_path
        return [(campaign.slug, campaign.name) for campaign in campaigns_run_by(request.user)]

    def queryset(
        self, request: HttpRequest, queryset: models.QuerySet[Row]
    ) -> models.QuerySet[Row]:
        if not (slug := self.value()):
            return queryset
        is_offered = slug in dict(self.lookup_choices)
        return queryset.filter(**{f"{self.campaign_path}__slug": slug if is_offered else ""})


def own_filter(field: str) -> tuple[str, type[admin.FieldListFilter]]:
    """A filter by a related row, which offers only those that the GM's own rows point to."""
    return field, admin.RelatedOnlyFieldListFilter
