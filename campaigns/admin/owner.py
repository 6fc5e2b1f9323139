"""Django admin for the site's owner, at /admin/."""

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.admin.site import actor_of
from campaigns.models import Campaign, User
from campaigns.services.members import appoint_owner

admin.site.site_header = admin.site.site_title = "Tiltyard for its owner"
admin.site.unregister(Group)


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    fieldsets = [
        (None, {"fields": ["username", "password", "display_name", "email"]}),
        ("Access", {"fields": ["is_active", "is_staff", "is_superuser"]}),
    ]
    list_display = ["username", "display_name", "email", "is_active", "date_joined"]
    list_filter = ["is_active", "is_superuser"]
    search_fields = ["username", "display_name", "email"]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Deleting the row could leave a campaign with no GM. Deactivating shuts someone out."""
        return False


@admin.register(Campaign)
class CampaignListAdmin(admin.ModelAdmin[Campaign]):
    list_display = ["name", "visibility", "created_at"]
    search_fields = ["name"]
    actions = ["appoint"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        return False

    @admin.action(description="Make me a GM")
    def appoint(self, request: HttpRequest, rows: QuerySet[Campaign]) -> None:
        for campaign in rows:
            appoint_owner(campaign, actor=actor_of(request))
            self.message_user(request, f"You are a GM of {campaign}.", messages.SUCCESS)
