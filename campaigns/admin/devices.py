"""For the site's owner: who has push or a calendar, without the secrets of either."""

from django.contrib import admin

from campaigns.admin.owner import UneditableAdmin
from campaigns.models import CalendarFeed, Device


class DeleteOnlyAdmin(UneditableAdmin):
    search_fields = ["user__username", "user__display_name"]


@admin.register(Device)
class DeviceAdmin(DeleteOnlyAdmin):
    list_display = ("name", "user", "service", "trouble")
    fields = (*list_display, "created_at")
    list_filter = ["service"]


@admin.register(CalendarFeed)
class CalendarFeedAdmin(DeleteOnlyAdmin):
    fields = list_display = ("user",)
