"""The base of every page in the GMs' admin: their own campaigns' rows, written by services."""

from collections.abc import Mapping
from copy import copy
from typing import Any, ClassVar, TypeVar, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import AdminErrorList
from django.contrib.admin.utils import flatten
from django.contrib.admin.widgets import AdminSplitDateTime, AutocompleteSelect
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import resolve
from django.utils.html import format_html
from django.utils.text import Truncator, capfirst, slugify

from campaigns import prose
from campaigns.access import campaigns_run_by
from campaigns.admin.actions import MoveAction
from campaigns.admin.edits import MergingAdmin, MergingForm, MergingFormSet
from campaigns.admin.menus import IdsFirst, LatestRelatedFilter
from campaigns.admin.site import actor_of, gm_site
from campaigns.forms.edits import changes_in
from campaigns.limits import MENU_CHOICES
from campaigns.models import Campaign, Membership, User
from campaigns.moves import Move
from campaigns.moves.attempting import count_move
from campaigns.refusal import Refusal
from campaigns.text import tidy_text, whole_number

Row = TypeVar("Row", bound=models.Model)


class _Refused(Exception):
    """Rolls a save back, and carries its forms out to be shown again."""

    def __init__(self, form: Any, formsets: list[Any]) -> None:
        self.form, self.formsets = form, formsets


class TypedText(forms.CharField):
    """Keeps a first line's indent, as the site's own forms do."""

    def to_python(self, value: Any) -> str:
        return tidy_text(value or "")


class DateAndTime(AdminSplitDateTime):
    """Django labels neither box."""

    def __init__(self) -> None:
        super().__init__()
        for box, label in zip(self.widgets, ["Date", "Time"], strict=True):
            box.attrs["aria-label"] = label


def _campaigns_in_hand(request: HttpRequest) -> models.QuerySet[Campaign]:
    """On a row's own page, its campaign alone. So too when adding to a list of one campaign."""
    campaigns, route = campaigns_run_by(request.user), resolve(request.path_info)
    if "object_id" not in route.kwargs:
        slug = QueryDict(request.GET.get("_changelist_filters", "")).get("campaign", "")
        listed = campaigns.filter(slug=slugify(slug), archived=False)
        return listed if slug and listed.exists() else campaigns
    page = route.func.model_admin  # type: ignore[attr-defined]
    row = page.model._default_manager.filter(pk=whole_number(route.kwargs["object_id"]) or 0)
    return campaigns.filter(pk__in=row.values(page.campaign_path))


class OwnRows(admin.options.BaseModelAdmin):  # type: ignore[type-arg]
    """What a page and an inline have in common."""

    can_add = True
    can_edit = True
    formfield_overrides = {
        models.TextField: {
            "form_class": TypedText,
            "widget": forms.Textarea({"rows": 5, "dir": "auto"}),
        },
        models.DateTimeField: {"widget": DateAndTime},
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
        campaigns = _campaigns_in_hand(request)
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
            if page.search_fields and kwargs["queryset"].order_by()[MENU_CHOICES:].exists():
                kwargs["widget"] = AutocompleteSelect(db_field, gm_site)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)


class CampaignRowAdmin(OwnRows, MergingAdmin, admin.ModelAdmin[Row]):
    # The lookup from a row to its campaign.
    campaign_path = "campaign"
    fixed_once_made = ["campaign"]
    # The moves whose services save its form. A new row is added to what its first field names.
    added_by: Move[Any]
    edited_by: Move[Any]
    # By field, in place of the model's.
    help_texts: Mapping[str, str] = {}
    initial: Mapping[str, Any] = {}
    # Beyond those that are columns of the list.
    list_select_related: ClassVar[Any] = ()
    change_form_template = "admin/gm/change_form.html"
    ordering = ["-pk"]
    list_per_page = 50
    paginator = IdsFirst

    def save_through_service(self, row: Row, actor: User) -> models.Model | None:
        """Calls the service for a row that holds the form's values. Returns a row that is new."""
        typed = self.typed_into(row)
        if row.pk:
            return cast("Row | None", self.edited_by.service(row, actor=actor, **typed))
        holder = typed.pop(next(iter(typed)))
        return cast(Row, self.added_by.service(holder, actor=actor, **typed))

    def typed_into(self, row: Row) -> dict[str, Any]:
        fixed = [*self.readonly_fields, *(self.fixed_once_made if row.pk else ())]
        names = flatten(self.fields or ())
        return {name: getattr(row, name) for name in names if name not in fixed}

    def site_pages(self, row: Row) -> dict[str, str]:
        """Addresses by label, for what needs a page of the site: an upload, a preview or a drag."""
        return {}

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Row]:
        own = {f"{self.campaign_path}__in": campaigns_run_by(request.user)}
        return super().get_queryset(request).filter(**own)

    def lock(self, request: HttpRequest, row: Row) -> None:
        own = self.model._default_manager.filter(pk=row.pk).values(self.campaign_path)
        list(Campaign.objects.select_for_update().filter(pk__in=own))

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return super().get_form(request, *args, **{"help_texts": self.help_texts, **kwargs})

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {**self.initial, **super().get_changeform_initial_data(request)}

    def get_fields(self, request: HttpRequest, obj: Row | None = None) -> list[Any]:
        """A row that is being added has nothing to show but what can be typed."""
        fixed = [] if obj else self.get_readonly_fields(request)
        return [name for name in super().get_fields(request, obj) if name not in fixed]

    def get_readonly_fields(self, request: HttpRequest, obj: Row | None = None) -> list[str]:
        return [*self.readonly_fields, *(self.fixed_once_made if obj else ())]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [*self.list_display, "on_site"]

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [*([] if self.model is Campaign else [OwnCampaignFilter]), *self.list_filter]

    def get_list_select_related(self, request: HttpRequest) -> list[str]:
        related = [one.name for one in self.opts.fields if one.is_relation]
        return [*(name for name in related if name in self.list_display), *self.list_select_related]

    @admin.display(description="On the site")
    def on_site(self, row: Row) -> str:
        return format_html('<a href="{}">View</a>', self.get_view_on_site_url(row))

    @admin.display(description="Text")
    def opening(self, row: Any) -> str:
        return Truncator(prose.plain(row.text)).chars(90)

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return bool(self.can_edit or obj is None)

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        """Django's own deletion would pass the services by. An action does it."""
        return False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Only the listed filters: any other would let a GM probe columns that they cannot see."""
        filters = (entry[0] if isinstance(entry, tuple) else entry for entry in self.list_filter)
        listed = (getattr(one, "parameter_name", one) for one in filters)
        column = lookup.removesuffix("__exact").removesuffix("__isnull").removesuffix("__id")
        return column in ("campaign", *listed)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """An action's button saves nothing, so it hands back whatever was typed."""
        actions = {action.name: action for action in self._moves()}
        action = actions.get(request.POST.get("action", ""))
        rows = self.get_queryset(request).filter(pk=whole_number(object_id) or 0)
        if request.method == "POST" and not rows:
            # That page hands back what was typed, where Django's own message would not.
            raise Http404
        if not action:
            return super().change_view(request, object_id, *args, **kwargs)
        for base in (name for name in request.POST if name.endswith("base")):
            for name, typed in changes_in(request.POST, base).items():
                label, text = name.replace("_", " "), " ".join(typed)
                messages.warning(request, f"Your change to the {label} was not saved: “{text}”")
        return action(self, request, rows)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except _Refused as refused:
            form, formsets = refused.form, refused.formsets
        # Django has no way to refuse a save. So its blank page is given the forms that were sent.
        look = copy(request)
        look.method = "GET"
        page: Any = super().changeform_view(look, *args, **kwargs)
        context = page.context_data
        context["adminform"].form, context["errors"] = form, AdminErrorList(form, formsets)
        for inline, formset in zip(context["inline_admin_formsets"], formsets, strict=False):
            inline.formset = formset
        return cast(HttpResponse, page)

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **more: Any
    ) -> Any:
        row, user = context["original"], actor_of(request)
        context["row_actions"] = [one for one in self._moves() if row and one.is_offered(user, row)]
        at_once = (one for one in context["row_actions"] if one.at_once)
        context["versions"] = {one.name: one.version_of(user, row) for one in at_once}
        context["site_pages"] = self.site_pages(row) if row else {}
        if row and _campaigns_in_hand(request).filter(archived=True).exists():
            buttons = ("show_save", "show_save_and_continue", "show_save_and_add_another")
            context.update(dict.fromkeys(buttons, False))
        context["title"] = context["title"] if row is None else capfirst(self.opts.verbose_name)
        return super().render_change_form(request, context, *args, **more)

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        """It waits for `save_related`, which has all the page's forms in hand."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        row, actor = form.instance, actor_of(request)
        try:
            count_move(actor)
            if (form.has_changed() or not change) and (
                made := self.save_through_service(row, actor)
            ):
                row.pk = made.pk
                row.refresh_from_db()
            # Members go last, since whoever is saving may be giving up their own role.
            in_order = sorted(formsets, key=lambda formset: formset.model is Membership)
            super().save_related(request, form, in_order, change)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            raise _Refused(form, formsets) from None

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

    def _moves(self) -> list[MoveAction]:
        return [action for action in self.actions or () if isinstance(action, MoveAction)]


class ReadOnlyRowAdmin(CampaignRowAdmin[Row]):
    """Only actions change its rows."""

    can_add = can_edit = False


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
        return list(campaigns_run_by(request.user).order_by("sort_key").values_list("slug", "name"))

    def queryset(
        self, request: HttpRequest, queryset: models.QuerySet[Row]
    ) -> models.QuerySet[Row]:
        if not (slug := self.value()):
            return queryset
        is_offered = slug in dict(self.lookup_choices)
        return queryset.filter(**{f"{self.campaign_path}__slug": slug if is_offered else ""})


def own_filter(field: str) -> tuple[str, type[admin.FieldListFilter]]:
    """A filter by a related row, which offers only those that the GM's own rows point to."""
    return field, LatestRelatedFilter
