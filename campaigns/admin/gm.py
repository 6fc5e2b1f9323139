from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from campaigns.admin.site import CampaignRowAdmin, OwnCampaignFilter, gm_site
from campaigns.models import Campaign, Character, Contact, Invitation, Membership, User
from campaigns.services import campaigns, characters, members


@admin.register(Campaign, site=gm_site)
class CampaignAdmin(CampaignRowAdmin[Campaign]):
    campaign_path = "pk"
    fields = ["name", "description", "visibility"]
    list_display = ["name", "visibility", "created_at"]
    search_fields = ["name"]

    def save_through_service(self, row: Campaign, actor: User) -> Campaign:
        values = {"name": row.name, "description": row.description, "visibility": row.visibility}
        if row.pk:
            return campaigns.update_campaign(row, actor=actor, **values)
        return campaigns.create_campaign(actor=actor, **values)


@admin.register(Membership, site=gm_site)
class MembershipAdmin(CampaignRowAdmin[Membership]):
    can_add = False
    fields = ["campaign", "user", "role", "joined_at"]
    readonly_fields = ["campaign", "user", "joined_at"]
    list_display = ["user", "campaign", "role", "joined_at"]
    list_filter = [OwnCampaignFilter, "role"]
    search_fields = ["user__username", "user__display_name"]
    actions = ["remove"]

    def save_through_service(self, row: Membership, actor: User) -> None:
        members.change_role(row, actor=actor, role=row.role)

    @admin.action(description="Remove from the campaign")
    def remove(self, request: HttpRequest, rows: QuerySet[Membership]) -> None:
        self.call_for_each(request, rows, members.remove_member)


@admin.register(Invitation, site=gm_site)
class InvitationAdmin(CampaignRowAdmin[Invitation]):
    fields = ["campaign", "role", "expires_at"]
    list_display = ["__str__", "link", "expires_at", "usable"]
    list_filter = [OwnCampaignFilter, "role"]
    list_select_related = ["campaign"]
    actions = ["revoke"]
    can_edit = False

    def save_through_service(self, row: Invitation, actor: User) -> Invitation:
        return members.create_invitation(
            row.campaign, actor=actor, role=row.role, expires_at=row.expires_at
        )

    def link(self, row: Invitation) -> str:
        return format_html('<a href="{0}">{0}</a>', row.get_absolute_url())

    @admin.display(boolean=True)
    def usable(self, row: Invitation) -> bool:
        return row.is_usable

    @admin.action(description="Revoke")
    def revoke(self, request: HttpRequest, rows: QuerySet[Invitation]) -> None:
        self.call_for_each(request, rows, members.revoke_invitation)


@admin.register(Character, site=gm_site)
class CharacterAdmin(CampaignRowAdmin[Character]):
    fields = ["campaign", "name", "description", "owner"]
    list_display = ["name", "campaign", "owner"]
    list_filter = [OwnCampaignFilter]
    list_select_related = ["campaign", "owner"]
    search_fields = ["name"]
    actions = ["delete"]
    fixed_once_made = ["campaign"]

    def save_through_service(self, row: Character, actor: User) -> Character:
        values: dict[str, Any] = {"name": row.name, "description": row.description}
        if row.pk:
            return characters.update_character(row, actor=actor, owner=row.owner, **values)
        return characters.create_character(row.campaign, actor=actor, owner=row.owner, **values)

    @admin.action(description="Delete, with their contacts")
    def delete(self, request: HttpRequest, rows: QuerySet[Character]) -> None:
        self.call_for_each(request, rows, characters.delete_character)


@admin.register(Contact, site=gm_site)
class ContactAdmin(CampaignRowAdmin[Contact]):
    campaign_path = "character__campaign"
    fields = ["character", "name", "description"]
    list_display = ["name", "character"]
    list_filter = [OwnCampaignFilter]
    search_fields = ["name", "character__name"]
    actions = ["delete"]
    fixed_once_made = ["character"]

    def save_through_service(self, row: Contact, actor: User) -> Contact:
        values = {"name": row.name, "description": row.description}
        if row.pk:
            return characters.update_contact(row, actor=actor, **values)
        return characters.create_contact(row.character, actor=actor, **values)

    @admin.action(description="Delete")
    def delete(self, request: HttpRequest, rows: QuerySet[Contact]) -> None:
        self.call_for_each(request, rows, characters.delete_contact)
