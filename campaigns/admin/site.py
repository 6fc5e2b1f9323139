"""Django admin for GMs, at /gm/. Being a campaign's GM is the only permission that it knows."""

from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, reverse

from campaigns.access import campaigns_run_by
from campaigns.models import User
from campaigns.refusal import forbidden


class GMSite(admin.AdminSite):
    site_header = site_title = "Tiltyard for GMs"
    index_title = "Your campaigns"
    # It would take the room that a list's columns need. The breadcrumbs lead to the same places.
    enable_nav_sidebar = False
    index_template = "admin/gm/index.html"

    def has_permission(self, request: HttpRequest) -> bool:
        return campaigns_run_by(request.user).exists()

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        return super().index(
            request, {"campaigns": campaigns_run_by(request.user).order_by("sort_key")}
        )

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """In the order that they are registered, which puts the most used first."""
        order = list(self._registry)
        apps = super().get_app_list(request, app_label)
        for app in apps:
            app["models"].sort(key=lambda entry: order.index(entry["model"]))
        return sorted(apps, key=lambda app: order.index(app["models"][0]["model"]))

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next", "/gm/"))
        if not self.has_permission(request):
            raise forbidden(
                "This is where GMs manage their campaigns. Start one, and you are a GM.",
                code="not-a-gm",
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


def page_of(row: Model) -> str:
    return reverse(f"gm:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
