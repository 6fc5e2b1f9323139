"""W7: two entries become one, and no text is lost."""

from collections.abc import Collection

from django.db.models import Model
from django.utils import timezone

from campaigns.models import Appearance, Character, Contact, MergedEntry, Picture, User
from campaigns.models.characters import Kind
from campaigns.refusal import Refusal, conflict
from campaigns.registry import game_apps
from campaigns.services.appearances import rematch
from campaigns.services.locking import locked
from campaigns.services.world import editable, other_names_among
from campaigns.text import name_key
from campaigns.world.entries import at_stake_in_merging, links_to, namesake_of


def merge_entries(
    entry: Character, *, actor: User, into: Character | None, warned: Collection[str] | None = None
) -> Character:
    """`into` keeps its name and its address. It stays hidden only if both were."""
    with locked(entry.campaign_id, actor) as viewer:
        viewer.require_gm()
        going = editable(viewer, entry.pk)
        others = viewer.entries.exclude(pk=going.pk)
        kept = others.filter(pk=into.pk if into else 0).first()
        if kept is None:
            raise Refusal("Choose another entry of this world.", code="unknown-entry")
        if going.owner_id and kept.owner_id not in (None, going.owner_id):
            raise conflict("Each has a player of their own. Settle who plays them.", "two-players")
        if not going.hidden and namesake_of(
            kept.name, others.filter(hidden=False).exclude(pk=kept.pk)
        ):
            raise conflict(f"The players already know of another {kept}.", code="name-taken")
        if warned is not None and not at_stake_in_merging(going, kept).keys() <= set(warned):
            raise conflict("Look at what this would do, then merge again to confirm.", "stale")
        owners = {going.owner_id, kept.owner_id}
        _join_contacts(going, kept)
        _repoint(going, kept)
        _join_appearances(going, kept)
        MergedEntry.objects.filter(entry=going).update(entry=kept)
        MergedEntry.objects.update_or_create(pk=going.pk, defaults={"entry": kept})
        going.delete()
        _take_in(kept, going)
        rematch(kept.campaign_id, kept.names)
        for former_id in owners - {kept.owner_id}:
            for app in game_apps:
                app.owner_changed(kept, former_id)
        return kept


def _take_in(kept: Character, going: Character) -> None:
    kept.aliases = other_names_among(kept.name, [*kept.other_names, *going.names])
    kept.description = _both(kept.description, going.description)
    kept.secret = _both(kept.secret, going.secret)
    if kept.hidden and not going.hidden:
        kept.hidden, kept.known_since = False, timezone.now()
    kept.kind = Kind.PERSON if going.is_person else kept.kind
    kept.npc = kept.npc and going.npc
    kept.owner_id = kept.owner_id or going.owner_id
    if not kept.owner_id:
        # Adding a double must not give anyone a say in another's character.
        kept.added_by_id = kept.added_by_id or going.added_by_id
    if kept.kind != Kind.PLACE:
        kept.x = kept.y = None
    elif kept.x is None:
        kept.x, kept.y = going.x, going.y
    if kept.picture_id:
        Picture.objects.filter(pk=going.picture_id or 0).delete()
    else:
        kept.picture_id = going.picture_id
    kept.save()


def _join_contacts(going: Character, kept: Character) -> None:
    """Two contacts of one name become one. Nobody is left as their own contact's person."""
    both = [going, kept]
    Contact.objects.filter(character__in=both, person__in=both).update(person=None)
    known = {name_key(one.name): one for one in kept.contacts.all()}
    for contact in going.contacts.all():
        if same := known.get(name_key(contact.name)):
            same.description = _both(same.description, contact.description)
            same.person_id = same.person_id or contact.person_id
            same.save()
            _repoint(contact, same)
            contact.delete()


def _join_appearances(going: Character, kept: Character) -> None:
    for annal in set(going.appearances.values_list("annal", flat=True).distinct()):
        shared = kept.appearances.filter(annal=annal).values("row_id")
        own = Appearance.objects.filter(entry=going, annal=annal)
        # What was a false match for one may be a true one for the other.
        standing = own.filter(struck=False).values("row_id")
        kept.appearances.filter(annal=annal, row_id__in=standing).update(struck=False)
        own.exclude(row_id__in=shared).update(entry=kept)


def _repoint(old: Model, new: Model) -> None:
    for rows, field in links_to(type(old)):
        rows.filter(**{field: old}).update(**{field: new})


def _both(first: str, second: str) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, [first, second])))
