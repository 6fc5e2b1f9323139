"""For the site's owner: who has push or a calendar, without the secrets of either."""

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from campaigns.admin.log import UnnamedLog
from campaigns.models import CalendarFeed, Device


class DeleteOnlyAdmin(UnnamedLog):
    search_fields = ["user__username", "user__display_name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(Device)
class DeviceAdmin(DeleteOnlyAdmin):
    list_display = ("name", "user", "service", "trouble")
    fields = (*list_display, "created_at")
    list_filter = ["service"]


@admin.register(CalendarFeed)
class CalendarFeedAdmin(DeleteOnlyAdmin):
    fields = list_display = ("user",)
