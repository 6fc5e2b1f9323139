"""Django admin for GMs, at /gm/. Being a campaign's GM is the only permission that it knows."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.views import redirect_to_login
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver

from campaigns.access import campaigns_run_by
from campaigns.models import Campaign, User
from campaigns.refusal import Refusal, forbidden
from campaigns.text import tidy_text

Row = TypeVar("Row", bound=models.Model)


class GMSite(admin.AdminSite):
    site_header = site_title = "Tiltyard for GMs"
    index_title = "Your campaigns"

    def has_permission(self, request: HttpRequest) -> bool:
        return campaigns_run_by(request.user).exists()

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next", "/gm/"))
        if not self.has_permission(request):
            raise forbidden(
                "This is where GMs manage their campaigns. Start one, and you are a GM."
            )
        return redirect("gm:index")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # Django's "view on site" redirect would give away the address of any row of any table,
        # and an invitation's address is its secret.
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]


gm_site = GMSite(name="gm")


def actor_of(request: HttpRequest) -> User:
    return cast(User, request.user)


class TypedText(forms.CharField):
    """Keeps a first line's indent, as the site's own forms do."""

    def to_python(self, value: Any) -> str:
        return tidy_text(value or "")


class CampaignRowAdmin(admin.ModelAdmin[Row]):
    """Shows a GM the rows of their own campaigns, and writes only through services."""

    # The lookup from a row to its campaign.
    campaign_path = "campaign"
    can_add = True
    can_edit = True
    fixed_once_made: list[str] = []
    formfield_overrides = {models.TextField: {"form_class": TypedText}}

    def save_through_service(self, row: Row, actor: User) -> models.Model | None:
        """Calls the service for a row that holds the form's values. Returns a row that is new."""
        raise NotImplementedError

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Row]:
        own = {f"{self.campaign_path}__in": campaigns_run_by(request.user)}
        return super().get_queryset(request).filter(**own)

    def get_readonly_fields(self, request: HttpRequest, obj: Row | None = None) -> list[str]:
        return [*self.readonly_fields, *(self.fixed_once_made if obj else ())]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return self.can_edit or obj is None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.can_add

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return obj.get_absolute_url() if obj and obj.pk else None

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Only the listed filters: any other would let a GM probe columns that they cannot see."""
        return lookup.removesuffix("__exact") in ("campaign", *self.list_filter)

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        campaigns = campaigns_run_by(request.user)
        related = db_field.related_model
        if related is Campaign:
            kwargs["queryset"] = campaigns
        elif related is User:
            kwargs["queryset"] = User.objects.filter(memberships__campaign__in=campaigns).distinct()
        else:
            kwargs["queryset"] = gm_site.get_model_admin(related).get_queryset(request)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        if made := self.save_through_service(obj, actor_of(request)):
            obj.pk = made.pk

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            # The transaction is rolled back. A second pass shows the form as it was filled in.
            request.META["tiltyard.refusal"] = str(refusal)
            return super().changeform_view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, *args, **kwargs)
        sentence = request.META.get("tiltyard.refusal")

        def refuse(self: forms.BaseForm) -> None:
            raise forms.ValidationError(str(sentence))

        return type(form.__name__, (form,), {"clean": refuse}) if sentence else form

    def call_for_each(
        self, request: HttpRequest, rows: models.QuerySet[Row], service: Callable[..., object]
    ) -> None:
        """The body of an admin action."""
        for row in rows:
            try:
                service(row, actor=actor_of(request))
            except Refusal as refusal:
                self.message_user(request, f"{row}: {refusal}", messages.ERROR)
            else:
                self.message_user(request, f"{row}: done.", messages.SUCCESS)


class OwnCampaignFilter(admin.SimpleListFilter):
    """Django's own filter would list every campaign on the site."""

    title = parameter_name = "campaign"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.campaign_path = model_admin.campaign_path
        return [(campaign.slug, campaign.name) for campaign in campaigns_run_by(request.user)]

    def queryset(
        self, request: HttpRequest, queryset: models.QuerySet[Row]
    ) -> models.QuerySet[Row]:
        slug = self.value()
        return queryset.filter(**{f"{self.campaign_path}__slug": slug}) if slug else queryset
