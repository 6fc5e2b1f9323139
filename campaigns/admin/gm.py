from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from campaigns.admin.actions import MoveAction, preset
from campaigns.admin.rows import CampaignRowAdmin, ReadOnlyRowAdmin, RowInline
from campaigns.admin.site import gm_site
from campaigns.models import (
    Ban,
    Campaign,
    Character,
    Contact,
    Invitation,
    Membership,
    StandIn,
    User,
    Webhook,
    WorldEntry,
)
from campaigns.models.characters import Kind
from campaigns.notices.outbox import full_address
from campaigns.paths import path_to
from campaigns.services import announcing, campaigns, characters, members
from campaigns.views import characters as character_moves
from campaigns.views import keeping
from campaigns.views import world as entry_moves
from campaigns.views.importing import renew_claim, start_from
from campaigns.views.invitations import invite_by_mail, new_invitation, revoke
from campaigns.views.members import change_role, lift_ban, remove
from campaigns.views.webhook import webhook

INLINE_ROWS = 50


class MemberInline(RowInline):
    model = Membership
    can_add = False
    fields = ["user", "role", "joined_at"]
    readonly_fields = ["user", "joined_at"]
    delete_through_service = staticmethod(members.remove_member)

    @staticmethod
    def goes_last(row: Membership, actor: User) -> bool:
        """A GM who steps down needs their powers for the rest of the save, and their successor."""
        return row.user_id == actor.pk

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related("user").order_by("role", "pk")


class CharacterInline(RowInline):
    model = Character
    fields = ["name", "owner"]

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """The members are read once, and not for each row."""
        field = super().formfield_for_foreignkey(db_field, request, **kwargs)
        field.choices = [*iter(field.choices)]
        return field


@admin.register(Campaign, site=gm_site)
class CampaignAdmin(CampaignRowAdmin[Campaign]):
    campaign_path = "pk"
    fields = ["name", "description", "visibility", "newcomers", "company"]
    readonly_fields = ["company"]
    list_display = ["name", "visibility", "in_play", "created_at"]
    list_filter = ["visibility", "archived"]
    search_fields = ["name"]
    inlines = [MemberInline, CharacterInline]
    actions = [
        MoveAction("invite", invite_by_mail, "Invite by email"),
        MoveAction("sequel", start_from, "Start a campaign from it", makes=True),
        MoveAction("archive", keeping.archive),
        MoveAction("restore", keeping.restore, at_once=True),
        MoveAction("delete", keeping.delete, renamed={"typed_name": "name"}),
    ]

    def get_inlines(self, request: HttpRequest, obj: Campaign | None = None) -> list[Any]:
        """Too many rows are left to their own lists. What a page had, it can still save."""
        if obj is None:
            return []
        inlines = {"memberships": MemberInline, "characters": CharacterInline}
        if request.method == "POST":
            return [one for name, one in inlines.items() if f"{name}-TOTAL_FORMS" in request.POST]
        if obj.memberships.count() > INLINE_ROWS:
            return []
        return [one for name, one in inlines.items() if getattr(obj, name).count() <= INLINE_ROWS]

    def site_pages(self, row: Campaign) -> dict[str, str]:
        names = {
            "Picture": "campaign_picture",
            "Map and pins": "map",
            "Add a list to the world": "import_list",
            "Book": "campaign_book",
            "Download the archive": "export_zip",
        }
        return {label: path_to(name, row.slug) for label, name in names.items()}

    def company(self, row: Campaign) -> str:
        return format_html(
            '<a href="{0}?campaign={2}">All members</a> · '
            '<a href="{1}?campaign={2}">All characters</a>',
            reverse("gm:campaigns_membership_changelist"),
            reverse("gm:campaigns_character_changelist"),
            row.slug,
        )

    @admin.display(boolean=True)
    def in_play(self, row: Campaign) -> bool:
        return not row.archived

    def save_through_service(self, row: Campaign, actor: User) -> Campaign:
        if row.pk:
            return campaigns.update_campaign(row, actor=actor, **self.typed_into(row))
        return campaigns.create_campaign(actor=actor, **self.typed_into(row))


@admin.register(Membership, site=gm_site)
class MembershipAdmin(CampaignRowAdmin[Membership]):
    can_add = False
    fields = ["campaign", "user", "role", "joined_at"]
    readonly_fields = ["campaign", "user", "joined_at"]
    list_display = ["user", "role", "campaign", "joined_at"]
    list_filter = ["role"]
    search_fields = ["user__username", "user__display_name"]
    actions = [MoveAction("remove", remove, "Remove from the campaign")]
    edited_by = change_role


@admin.register(Ban, site=gm_site)
class BanAdmin(ReadOnlyRowAdmin[Ban]):
    fields = list_display = ("user", "campaign", "created_at")
    search_fields = ["user__username", "user__display_name"]
    actions = [MoveAction("lift", lift_ban, "Lift the bar", at_once=True)]


@admin.register(StandIn, site=gm_site)
class StandInAdmin(ReadOnlyRowAdmin[StandIn]):
    fields = list_display = ("user", "campaign", "link")
    search_fields = ["user__display_name"]
    actions = [MoveAction("renew", renew_claim, "Make a new link", at_once=True)]

    def link(self, row: StandIn) -> str:
        return full_address(row.path)


@admin.register(Invitation, site=gm_site)
class InvitationAdmin(CampaignRowAdmin[Invitation]):
    can_edit = False
    fields = ["campaign", "role", "label", "expires_at", "link", "uses", "usable"]
    readonly_fields = ["link", "uses", "usable"]
    list_display = ["__str__", "label", "link", "expires_at", "uses", "usable"]
    list_filter = ["role"]
    list_select_related = ["campaign"]
    actions = [MoveAction("revoke", revoke, at_once=True)]
    added_by = new_invitation

    def link(self, row: Invitation) -> str:
        if row.by_mail:
            return f"Mailed to {row.address}" if row.address else "Mailed, and accepted"
        return format_html('<a href="{0}">{0}</a>', full_address(row.get_absolute_url()))

    @admin.display(boolean=True)
    def usable(self, row: Invitation) -> bool:
        return row.is_usable


class ContactInline(RowInline):
    model = Contact
    fk_name = "character"
    fields = ["name", "description"]
    delete_through_service = staticmethod(characters.delete_contact)


@admin.register(Character, site=gm_site)
class CharacterAdmin(CampaignRowAdmin[Character]):
    fields = ["campaign", "name", "description", "owner"]
    list_display = ["name", "campaign", "owner", "npc", "retired"]
    list_filter = ["npc", "retired"]
    ordering = ["sort_key"]
    search_fields = ["name", "description"]
    inlines = [ContactInline]
    actions = [MoveAction("delete", character_moves.delete_character)]
    added_by, edited_by = character_moves.new_character, character_moves.edit_character

    def site_pages(self, row: Character) -> dict[str, str]:
        return {"Picture": path_to("character_picture", row.pk)}


@admin.register(WorldEntry, site=gm_site)
class WorldEntryAdmin(CampaignRowAdmin[WorldEntry]):
    fields = [
        "campaign",
        "kind",
        "name",
        "aliases",
        "description",
        "secret",
        "npc",
        "owner",
        "hidden",
    ]
    fixed_once_made = ["campaign", "hidden"]
    list_display = ["name", "kind", "campaign", "hidden", "retired"]
    list_filter = ["kind", "hidden", "npc", "retired"]
    ordering = ["sort_key"]
    search_fields = ["name", "aliases", "description", "secret"]
    actions = [
        MoveAction("reveal", entry_moves.reveal_entry),
        MoveAction("hide", entry_moves.hide_entry, at_once=True),
        MoveAction("retire", entry_moves.retire_entry, at_once=True),
        MoveAction("recall", entry_moves.recall_entry, "Bring back", at_once=True),
        MoveAction("merge", entry_moves.merge_entry),
        MoveAction("delete", character_moves.delete_character),
    ]
    added_by, edited_by = entry_moves.new_world_entry, entry_moves.edit_world_entry
    initial = {"npc": True}

    def site_pages(self, row: WorldEntry) -> dict[str, str]:
        pages = {"Picture": path_to("entry_picture", row.pk)}
        if row.kind == Kind.PLACE:
            pages["Map and pins"] = path_to("map", row.campaign.slug)
        return pages


@admin.register(Contact, site=gm_site)
class ContactAdmin(CampaignRowAdmin[Contact]):
    campaign_path = "character__campaign"
    fields = ["character", "name", "description", "person"]
    readonly_fields = ["person"]
    fixed_once_made = ["character"]
    autocomplete_fields = ["character"]
    list_display = ["name", "character", "person"]
    ordering = ["sort_key"]
    search_fields = ["name", "character__name"]
    actions = [
        MoveAction("tie", character_moves.tie_contact, "Say who they are in the world"),
        MoveAction("delete", character_moves.delete_contact),
    ]
    added_by, edited_by = character_moves.new_contact, character_moves.edit_contact


@admin.register(Webhook, site=gm_site)
class WebhookAdmin(CampaignRowAdmin[Webhook]):
    fields = ["campaign", "url", "problem"]
    readonly_fields = ["problem"]
    list_display = ["campaign", "problem"]
    actions = [preset("remove", webhook, "Stop announcing", of=lambda row: row.campaign, url="")]

    def save_through_service(self, row: Webhook, actor: User) -> Webhook:
        return announcing.set_webhook(row.campaign, actor=actor, url=row.url)
