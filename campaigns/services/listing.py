"""Many entries at once."""

from campaigns.lists.previews import Previewed
from campaigns.models import Campaign, Character, User
from campaigns.models.characters import Kind, renew_world
from campaigns.refusal import Refusal
from campaigns.services.appearances import rematch
from campaigns.services.locking import locked, once
from campaigns.services.world import other_names_among
from campaigns.world.listing import Listing, read_list


def import_list(
    campaign: Campaign,
    *,
    actor: User,
    text: str,
    kind: str = Kind.PERSON,
    key: str = "",
    previewed: Previewed | None = None,
) -> Listing | None:
    """With no preview, one faulty line refuses it all. Returns None for a resend."""
    with locked(campaign.pk, actor) as viewer:
        listing: Listing | None = None

        def make() -> Character:
            nonlocal listing
            viewer.require_gm()
            known = viewer.entries.values_list("name", flat=True)
            listing = read_list(text, kind, known, previewed.chosen if previewed else {})
            if previewed:
                previewed.require(listing.fingerprint)
            elif fault := next((one for one in listing.skipped if one.is_fault), None):
                raise Refusal(f"Line {fault.line}: {fault.reason}", code="bad-list")
            if not listing.newcomers:
                raise Refusal("The list has nothing new in it.", code="empty")
            entries = [
                Character(campaign=campaign, npc=True, added_by=actor, **one._asdict())
                for one in listing.newcomers
            ]
            for entry in entries:
                entry.aliases = other_names_among(entry.name, entry.other_names)
            Character.with_hidden.bulk_create(entries)
            renew_world(campaign.pk)
            rematch(campaign.pk, [name for entry in entries for name in entry.names])
            return entries[0]

        once(Character, make, actor=actor, key=key, sent=("list", campaign.pk, kind, text))
        return listing
