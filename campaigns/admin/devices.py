"""For the site's owner: who has push, a calendar or an API token, without their secrets."""

from django.contrib import admin

from campaigns.admin.owner import UneditableAdmin
from campaigns.models import CalendarFeed, Device, Token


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


@admin.register(Token)
class TokenAdmin(DeleteOnlyAdmin):
    list_display = ("name", "user", "scope", "last_used_at")
    fields = (*list_display, "created_at")
    list_filter = ["scope"]
