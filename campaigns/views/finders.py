from campaigns import access
from campaigns.models import Character, Contact
from campaigns.moves import Finder, Found, gm


def _editor(at: Found[Character]) -> None:
    at.viewer.require_editor(at.row)


def _contacts_editor(at: Found[Contact]) -> None:
    at.viewer.require_editor(at.row.character)


APPEARANCE = Finder(access.appearance_for, under="appearances", require=gm)
BAN = Finder(access.ban_for, under="bans")
CHARACTER = Finder(access.character_for, under="characters", require=_editor)
ENTRY = Finder(access.character_for, lambda at: {"tab": "world"}, under="world", require=_editor)
# W7. For reading, the id of a merged entry leads to the one that it became.
ENTRY_OR_HEIR = Finder(access.entry_or_heir_for, under="world")
CONTACT = Finder(access.contact_for, under="contacts", require=_contacts_editor)
INVITATION = Finder(access.invitation_for, under="invitations")
MEMBER = Finder(access.member_for, under="members", require=gm)
