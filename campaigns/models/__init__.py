from campaigns.models.accounts import Receipt, User
from campaigns.models.campaigns import Campaign, Invitation, Membership, Role, Visibility
from campaigns.models.characters import Character, Contact
from campaigns.models.topics import Topic

__all__ = [
    "Campaign",
    "Character",
    "Contact",
    "Invitation",
    "Membership",
    "Receipt",
    "Role",
    "Topic",
    "User",
    "Visibility",
]
