from campaigns.models.accounts import FORMER_PLAYER, Receipt, User, accounts_named, name_of, unshown
from campaigns.models.calendars import CalendarFeed
from campaigns.models.campaigns import (
    Ban,
    Campaign,
    Invitation,
    Membership,
    RetiredSlug,
    Role,
    Visibility,
)
from campaigns.models.characters import Character, Contact, WorldEntry
from campaigns.models.derived import SortKey
from campaigns.models.devices import Device, PushKey
from campaigns.models.editions import NamesEdition, new_edition
from campaigns.models.imports import Import, StandIn
from campaigns.models.mail import InvitationMail, MailThread, Memo, Received, ReplyToken
from campaigns.models.outbox import (
    Announcement,
    FormerWebhook,
    Letter,
    Mailbox,
    Notice,
    Outgoing,
    Webhook,
)
from campaigns.models.pictures import Picture, Rendition
from campaigns.models.searchable import FoldedText
from campaigns.models.site import SharedKey, SiteSettings
from campaigns.models.tokens import Token
from campaigns.models.topics import Topic
from campaigns.models.world import Appearance, Backlog, MergedEntry

__all__ = [
    "FORMER_PLAYER",
    "Announcement",
    "Appearance",
    "Backlog",
    "Ban",
    "CalendarFeed",
    "Campaign",
    "Character",
    "Contact",
    "Device",
    "FoldedText",
    "FormerWebhook",
    "Import",
    "Invitation",
    "InvitationMail",
    "Letter",
    "MailThread",
    "Mailbox",
    "Membership",
    "Memo",
    "MergedEntry",
    "NamesEdition",
    "Notice",
    "Outgoing",
    "Picture",
    "PushKey",
    "Receipt",
    "Received",
    "Rendition",
    "ReplyToken",
    "RetiredSlug",
    "Role",
    "SharedKey",
    "SiteSettings",
    "SortKey",
    "StandIn",
    "Token",
    "Topic",
    "User",
    "Visibility",
    "Webhook",
    "WorldEntry",
    "accounts_named",
    "name_of",
    "new_edition",
    "unshown",
]
