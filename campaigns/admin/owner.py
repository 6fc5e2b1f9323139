"""Django admin for the site's owner, at /admin/."""

from typing import Any

from allauth.account.admin import EmailAddressAdmin
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.admin.edits import MergingAdmin, MergingForm
from campaigns.admin.log import UnnamedLog
from campaigns.admin.site import actor_of
from campaigns.models import Campaign, SiteSettings, User
from campaigns.notices.webhook_address import origin_of
from campaigns.queries import bequest_keys, bequests
from campaigns.refusal import Refusal
from campaigns.services.accounts import check_display_name, delete_account
from campaigns.services.members import appoint_owner
from campaigns.services.replying import follow_new_address
from campaigns.text import tidy_line

admin.site.site_header = admin.site.site_title = "Tiltyard for its owner"
admin.site.index_title = "This site"
admin.site.unregister([Group, EmailAddress])


@admin.register(EmailAddress)
class AddressAdmin(UnnamedLog, EmailAddressAdmin):  # type: ignore[misc]
    pass


class AccountForm(MergingForm, UserChangeForm[User]):
    def clean_display_name(self) -> str:
        name = tidy_line(self.cleaned_data["display_name"])
        try:
            if name != self.instance.display_name:
                check_display_name(name, self.instance)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return name


@admin.register(User)
class AccountAdmin(MergingAdmin, UserAdmin[User]):
    form = AccountForm
    ordering = ["sort_key"]
    fieldsets = [
        (
            None,
            {"fields": ["username", "password", "display_name", "email", "mail", "mail_paused"]},
        ),
        ("Access", {"fields": ["is_active", "is_staff", "is_superuser"]}),
    ]
    list_display = ["username", "display_name", "email", "is_active", "date_joined"]
    list_filter = ["is_active", "is_superuser", "mail_paused"]
    search_fields = ["username", "display_name", "email"]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """The sample's usernames are ones that nobody could sign up with, nor save here."""
        return ["username"] if obj and " " in obj.username else []

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            # Otherwise allauth would go on sending password resets to the old address.
            EmailAddress.objects.filter(user=obj).delete()
            follow_new_address(obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Owners delete their own accounts from their profiles, like anyone else."""
        return actor_of(request).is_superuser and obj != request.user

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        bequeathed = {user.pk: bequests(user) for user in objs}
        fates = [
            f"{campaign}: {f'{heir} becomes its GM' if heir else 'deleted, having no other member'}"
            for pairs in bequeathed.values()
            for campaign, heir in pairs
        ]
        # Django's page of confirmation sends nothing back of what it showed.
        if "post" not in request.POST:
            request.session["warned"] = {pk: bequest_keys(one) for pk, one in bequeathed.items()}
        accounts = [f"{user}: what they wrote stays, unnamed" for user in objs]
        return [*accounts, *fates], {"accounts": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        warned = request.session.get("warned", {}).get(str(obj.pk))
        delete_account(obj, actor=actor_of(request), warned=warned)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        """One deletion changes what the next would do, so only a lone one can be held back."""
        if len(queryset) > 1:
            request.session.pop("warned", None)
        for user in queryset:
            self.delete_model(request, user)


class UneditableAdmin(MergingAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class ReadOnlyAdmin(UneditableAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(Campaign)
class CampaignListAdmin(ReadOnlyAdmin):
    fields = ["name", "visibility", "created_at"]
    list_display = ["name", "visibility", "archived", "created_at"]
    search_fields = ["name"]
    actions = ["appoint"]

    @admin.action(description="Make me a GM")
    def appoint(self, request: HttpRequest, rows: QuerySet[Campaign]) -> None:
        for campaign in rows:
            appoint_owner(campaign, actor=actor_of(request))
            self.message_user(request, f"You are a GM of {campaign}.", messages.SUCCESS)


class OneRowAdmin(MergingAdmin):
    """For a table with one row at most. Its list leads straight to the form."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not self.model.objects.exists()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        row: Model | None = self.model.objects.first()
        return redirect(f"{request.path}{row.pk}/change/" if row else f"{request.path}add/")


class SiteSettingsForm(MergingForm):
    def clean_webhook_origins(self) -> str:
        lines = self.cleaned_data["webhook_origins"].split()
        for line in lines:
            if not origin_of(line):
                raise forms.ValidationError(f"“{line}” is not like https://chat.example.org")
        return "\n".join(map(origin_of, lines))


@admin.register(SiteSettings)
class SiteSettingsAdmin(OneRowAdmin):
    form = SiteSettingsForm
