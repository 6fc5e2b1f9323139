from django.contrib import admin

from campaigns.admin.owner import ReadOnlyAdmin
from campaigns.models import Received


@admin.register(Received)
class ReceivedAdmin(ReadOnlyAdmin):
    """Nobody deletes one, since that would let its message be posted again."""

    list_display = ["received_at", "sender", "user", "outcome", "detail"]
    list_display_links = None
    list_filter = ["outcome"]
    list_select_related = ["user"]
    exclude = ["digest"]
    ordering = ["-received_at"]
    search_fields = ["sender", "user__username"]
