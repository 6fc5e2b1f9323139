from campaigns import access
from campaigns.moves import Finder

CHARACTER = Finder(access.character_for)
CONTACT = Finder(access.contact_for)
INVITATION = Finder(access.invitation_for)
MEMBER = Finder(access.member_for)
