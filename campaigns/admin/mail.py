from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaigns.models import Received


@admin.register(Received)
class ReceivedAdmin(admin.ModelAdmin[Received]):
    """Nobody deletes one, since that would let its message be posted again."""

    list_display = ["received_at", "sender", "user", "outcome", "detail"]
    list_display_links = None
    list_filter = ["outcome"]
    list_select_related = ["user"]
    exclude = ["digest"]
    ordering = ["-received_at"]
    search_fields = ["sender", "user__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
