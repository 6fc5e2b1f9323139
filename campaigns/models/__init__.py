from campaigns.models.accounts import Receipt, User, name_of
from campaigns.models.campaigns import Campaign, Invitation, Membership, Role, Visibility
from campaigns.models.characters import Character, Contact
from campaigns.models.outbox import (
    Announcement,
    FormerWebhook,
    Letter,
    Mailbox,
    Notice,
    Outgoing,
    Webhook,
)
from campaigns.models.searchable import FoldedText
from campaigns.models.site import SharedKey, SiteSettings
from campaigns.models.topics import Topic

__all__ = [
    "Announcement",
    "Campaign",
    "Character",
    "Contact",
    "FoldedText",
    "FormerWebhook",
    "Invitation",
    "Letter",
    "Mailbox",
    "Membership",
    "Notice",
    "Outgoing",
    "Receipt",
    "Role",
    "SharedKey",
    "SiteSettings",
    "Topic",
    "User",
    "Visibility",
    "Webhook",
    "name_of",
]
