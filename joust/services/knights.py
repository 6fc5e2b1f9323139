import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count, cycle, islice

from django.db.models import Q, RestrictedError
from django.shortcuts import get_object_or_404

from campaigns import limits
from campaigns.access import PLAYING_ROLES, Viewer, role_in
from campaigns.dice import fair_shuffle
from campaigns.heraldry import Arms, arms_for
from campaigns.lists.previews import Previewed
from campaigns.models import Campaign, Character, Role, User
from campaigns.prose import isolated
from campaigns.refusal import Refusal, conflict, forbidden
from campaigns.services.locking import bump, locked, once
from campaigns.text import clean_line, name_key
from joust.access import require_keeper
from joust.models import Joust, Knight, Tournament
from joust.queries.jousts import jousts_of
from joust.queries.knights import kept_by
from joust.queries.rosters import fingerprint, unknighted_characters
from joust.rules.hands import Rank
from joust.rules.names import period_names
from joust.rules.roster import Recruit, Roster, read_roster, reading_of
from joust.services import renown

MOST_GENERATED = 128
# It leaves room for a number.
_STEM_CHARACTERS = limits.NAME_CHARACTERS - 5
_FIELD_RANKS = (Rank.NORMAL, Rank.EXPERIENCED, Rank.INEXPERIENCED, Rank.NORMAL)


@dataclass(frozen=True)
class Particulars:
    """With no arms, a new knight's are made from their name.

    With no rider, a knight who is newly tied to a player's character is ridden by that player.
    """

    name: str
    rank: str = Rank.NORMAL
    character: Character | None = None
    rider: User | None = None
    arms: Arms | None = None


def create_knight(
    campaign: Campaign, *, actor: User, particulars: Particulars, key: str = ""
) -> Knight:
    with locked(campaign.pk, actor) as viewer:

        def make() -> Knight:
            viewer.require_player()
            return _describe(viewer, Knight(campaign=campaign, rider=actor), particulars)

        sent = ("knight", campaign.pk, particulars.name, particulars.rank)
        return once(Knight, make, actor=actor, key=key, sent=sent)


def update_knight(knight: Knight, *, actor: User, particulars: Particulars) -> Knight:
    """Jousts whose bets have opened keep the rank and the rider that they had."""
    with locked(knight.campaign_id, actor) as viewer:
        knight = get_object_or_404(Knight, pk=knight.pk)
        require_keeper(viewer, knight)
        _describe(viewer, knight, particulars)
        _show_change(knight)
        renown.follow_knight(knight)
        return knight


def follow_owner(character: Character, former_owner_id: int | None) -> None:
    """Call it under the lock. A knight that a GM handed to someone else stays with them."""
    own = Knight.objects.filter(character=character)
    for knight in own.filter(Q(rider=None) | Q(rider=former_owner_id)):
        knight.rider = _player_of(character)
        knight.save()
        _show_change(knight)


def delete_knight(knight: Knight, *, actor: User) -> None:
    with locked(knight.campaign_id, actor) as viewer:
        require_keeper(viewer, knight)
        called_off = jousts_of(knight).filter(status=Joust.Status.CANCELLED, tournament=None)
        called_off.filter(bets=None).delete()
        try:
            Knight.objects.filter(pk=knight.pk).delete()
        except RestrictedError:
            raise conflict(
                f"{knight} is in a joust, a bet or a tournament, so cannot be deleted.",
                code="has-history",
            ) from None


def import_roster(
    campaign: Campaign, *, actor: User, text: str, key: str = "", previewed: Previewed | None = None
) -> Roster | None:
    """Returns None for a resend."""
    with locked(campaign.pk, actor) as viewer:
        rosters = []

        def make() -> Knight:
            viewer.require_gm()
            names = campaign.knights.values_list("name", flat=True)
            rosters.append(roster_in(text, previewed, names))
            return enlist_roster(campaign, rosters[0])[0]

        sent = ("roster", campaign.pk, text, *([previewed.fingerprint] if previewed else []))
        once(Knight, make, actor=actor, key=key, sent=sent)
        return rosters[0] if rosters else None


def roster_in(text: str, previewed: Previewed | None, known_names: Iterable[str] = ()) -> Roster:
    """With no preview, all of it or nothing. After one, exactly the knights that it showed."""
    if previewed is None:
        return read_roster(text, known_names)
    reading = reading_of(text, known_names, previewed.chosen)
    previewed.require(fingerprint(reading.roster))
    if not reading.roster.recruits:
        raise Refusal(
            reading.lack or "Every line is skipped, so there is nobody to import.", code="empty"
        )
    # The GM has read the titles and doubts already.
    return reading.roster._replace(titles=[], doubts=[])


def enlist_roster(campaign: Campaign, roster: Roster) -> list[Knight]:
    """Call it under the lock. A name that is a character's is that character, as the GM is told."""
    characters = unknighted_characters(campaign)
    knights = _enlist(campaign, roster.recruits)
    for knight in knights:
        if character := characters.get(name_key(knight.name)):
            knight.character, knight.rider = character, _player_of(character)
            knight.save()
            ridden = f", and is ridden by {isolated(knight.rider.name)}" if knight.rider else ""
            roster.doubts.append(f"{isolated(knight.name)} is the character of that name{ridden}.")
    return knights


def generate_knights(campaign: Campaign, *, actor: User, number: int, key: str = "") -> None:
    with locked(campaign.pk, actor) as viewer:

        def make() -> Knight:
            viewer.require_gm()
            return invent_knights(campaign, number)[0]

        once(Knight, make, actor=actor, key=key, sent=("generate", campaign.pk, number))


def invent_knights(campaign: Campaign, number: int) -> list[Knight]:
    """Call it under the lock."""
    if not 1 <= number <= MOST_GENERATED:
        raise Refusal(
            f"The site can invent from 1 to {MOST_GENERATED} knights at a time.",
            code="out-of-range",
        )
    taken = _taken_names(campaign)
    free = (name for name in period_names(fair_shuffle) if name_key(name) not in taken)
    names = list(islice(free, number))
    if len(names) < number:
        raise conflict(
            "The site has run out of period names for this campaign. Import a roster.",
            code="out-of-names",
        )
    return _enlist(campaign, map(Recruit, names, cycle(_FIELD_RANKS)))


def own_knight(viewer: Viewer, user: User) -> Knight:
    """Call it under the lock. Someone with no knight gets one, named for their character."""
    campaign = viewer.campaign
    kept = campaign.knights.filter(kept_by(user.pk)).order_by("pk")
    if knight := kept.filter(rider=user).first() or kept.first():
        return knight
    character = campaign.characters.filter(owner=user).first()
    name = free_name(campaign, character.name if character else user.name)
    is_worn = campaign.knights.filter(arms=user.arms).exists()
    arms = None if is_worn else Arms.from_code(user.arms)
    return _describe(
        viewer,
        Knight(campaign=campaign, rider=user),
        Particulars(name, Rank.NORMAL, character, user, arms),
    )


def free_name(campaign: Campaign, wanted: str) -> str:
    stem, taken = wanted[:_STEM_CHARACTERS], _taken_names(campaign)
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(name for name in names if name_key(name) not in taken)


def bears_name_of(knight: Knight, user: User) -> bool:
    """As it is now, in any of the forms that `free_name` gives it."""
    names = {name_key(name[:_STEM_CHARACTERS]) for name in (user.name, user.username)}
    return bool(names & {name_key(knight.name[:_STEM_CHARACTERS]), _unnumbered(knight.name)})


def knight_in(campaign: Campaign, knight_id: int | None) -> Knight:
    knight = campaign.knights.select_related("character").filter(pk=knight_id or 0).first()
    if knight is None:
        raise Refusal("Choose a knight from this campaign.", code="unknown-knight")
    return knight


def _show_change(knight: Knight) -> None:
    for topic in chain(Tournament.objects.filter(entrants__knight=knight), jousts_of(knight)):
        bump(topic)


def _player_of(character: Character) -> User | None:
    """J14. A GM keeps many characters, and rides only those that they choose to."""
    owner = character.owner
    return owner if owner and role_in(character.campaign, owner) == Role.PLAYER else None


def _unnumbered(name: str) -> str:
    return name_key(re.sub(r" \d+$", "", name))


def _taken_names(campaign: Campaign, but: int | None = None) -> set[str]:
    return set(map(name_key, campaign.knights.exclude(pk=but or 0).values_list("name", flat=True)))


def _enlist(campaign: Campaign, recruits: Iterable[Recruit]) -> list[Knight]:
    worn, knights = set(campaign.knights.values_list("arms", flat=True)), []
    for name, rank in recruits:
        worn.add(arms := arms_for(name, worn).code)
        knights.append(Knight(campaign=campaign, name=name, rank=rank, arms=arms))
    return Knight.objects.bulk_create(knights)


def _describe(viewer: Viewer, knight: Knight, given: Particulars) -> Knight:
    campaign, character = viewer.campaign, given.character
    former_name, knight.name = knight.name, clean_line(given.name, "The knight's name")
    if name_key(knight.name) in _taken_names(campaign, but=knight.pk):
        raise conflict(f"There is already a knight named {knight.name}.", code="name-taken")
    if given.rank not in list(Rank):
        raise Refusal(
            "The rank must be non-fighter, inexperienced, normal or experienced.",
            code="unknown-rank",
        )
    if character and character.campaign_id != campaign.pk:
        raise Refusal("Choose a character from this campaign.", code="other-campaign")
    if given.rider and role_in(campaign, given.rider) not in PLAYING_ROLES:
        raise Refusal(
            "A rider must be a player or a GM of this campaign.", code="rider-not-a-player"
        )
    if not viewer.is_gm:
        if character not in (None, knight.character) and not (
            character and viewer.is_user(character.owner_id)
        ):
            raise forbidden(
                "Only a GM can make a knight of someone else's character.",
                code="not-your-character",
            )
        if given.rider != knight.rider and (knight.rider or given.rider != viewer.user):
            raise forbidden("Only a GM can hand a knight to another rider.", code="not-a-gm")
        if knight.pk and given.rank != knight.rank:
            raise forbidden("Only a GM can change a knight's rank.", code="not-a-gm")
    if given.arms:
        given.arms.check()
    knight.rider = given.rider
    if character and character != knight.character:
        knight.rider = given.rider or _player_of(character)
    if knight.rider and bears_name_of(knight, knight.rider):
        knight.named_for = knight.rider
    elif _unnumbered(knight.name) != _unnumbered(former_name):
        knight.named_for = None
    knight.rank, knight.character = given.rank, character
    worn = set(campaign.knights.values_list("arms", flat=True))
    knight.arms = given.arms.code if given.arms else knight.arms or arms_for(knight.name, worn).code
    knight.save()
    return knight
