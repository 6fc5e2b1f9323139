"""Keeps the admin's filters and lists quick, however much a campaign holds."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from django.utils.text import slugify

from campaigns.text import whole_number

FILTER_CHOICES = 50


class LatestRelatedFilter(admin.RelatedFieldListFilter):
    """The newest that the GM's rows in the chosen campaign point to, and the one that is chosen."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        def used_by(rows: Any) -> Any:
            used = rows.order_by().values(f"{self.field_path}__pk")
            return field.related_model._default_manager.filter(pk__in=used)

        own = listed = model_admin.get_queryset(request)
        if slug := request.GET.get("campaign"):
            listed = own.filter(**{f"{model_admin.campaign_path}__slug": slugify(slug)})
        ids = list(used_by(listed).order_by("-pk").values_list("pk", flat=True)[:FILTER_CHOICES])
        chosen = [whole_number(one) for one in self.lookup_val or ()]
        if missing := [pk for pk in chosen[:1] if pk and pk not in ids]:
            ids += used_by(own).filter(pk__in=missing).values_list("pk", flat=True)
        ordering = self.field_admin_ordering(field, request, model_admin)
        return list(field.get_choices(False, limit_choices_to={"pk__in": ids}, ordering=ordering))


class IdsFirst(Paginator[Any]):
    """Sorts ids alone. With its joins, a list would gather every row before it chose a page."""

    def page(self, number: int | str) -> Page[Any]:
        page, rows = super().page(number), self.object_list
        ids = list(page.object_list.values_list("pk", flat=True))  # type: ignore[attr-defined]
        page.object_list = rows.filter(pk__in=ids)  # type: ignore[attr-defined]
        return page
