from django.contrib import admin

from campaigns.admin.actions import MoveAction, preset
from campaigns.admin.rows import CampaignRowAdmin, ReadOnlyInline, ReadOnlyRowAdmin, own_filter
from campaigns.admin.site import gm_site
from campaigns.models import User
from campaigns.notices.outbox import full_address
from joust.models import Guest, GuestRow, Stands
from joust.services.stands import rule_stands
from joust.views import stands


@admin.register(Stands, site=gm_site)
class StandsAdmin(CampaignRowAdmin[Stands]):
    campaign_path = "tournament__campaign"
    can_add = False
    fixed_once_made = ["tournament", "is_open", "address"]
    fields = [*fixed_once_made, "wait", "gate_shut", "hides_nicknames"]
    list_display = ["tournament", "is_open", "address", "gate_shut"]
    search_fields = ["tournament__name"]
    actions = [
        preset(
            "close",
            stands.switch,
            "Close the stands",
            fits=lambda row: row.is_open,
            of=lambda row: row.tournament,
            on="",
        )
    ]

    def address(self, row: Stands) -> str:
        return full_address(row.path)

    def save_through_service(self, row: Stands, actor: User) -> None:
        rule_stands(row.tournament, actor=actor, **self.typed_into(row))


class LedgerInline(ReadOnlyInline):
    model = GuestRow
    fields = ["kind", "amount"]


@admin.register(Guest, site=gm_site)
class GuestAdmin(ReadOnlyRowAdmin[Guest]):
    campaign_path = "stands__tournament__campaign"
    fixed_once_made = ["stands"]
    fields = list_display = ("nickname", "stands", "coins", "removed")
    list_filter = [own_filter("stands"), "removed"]
    list_select_related = ["stands__tournament"]
    search_fields = ["nickname"]
    inlines = [LedgerInline]
    actions = [MoveAction("remove", stands.remove, "Remove from the stands")]
