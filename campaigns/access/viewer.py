"""What someone may do in one campaign, by the role that they hold there."""

from dataclasses import dataclass, field

from django.db.models import QuerySet

from campaigns.models import Campaign, Character, Role, User, Visibility
from campaigns.refusal import conflict, forbidden

PLAYING_ROLES = (Role.GM, Role.PLAYER)


@dataclass(frozen=True)
class Viewer:
    """Someone's standing in one campaign. With no user, it is anyone who can read it.

    In an archived campaign, people hold their roles and can read as before, but nobody can act.
    """

    campaign: Campaign
    user: User | None = None
    role: Role | None = None
    own_version: int = field(default=0, compare=False)

    @property
    def has_gm_role(self) -> bool:
        return self.role == Role.GM

    @property
    def has_playing_role(self) -> bool:
        return self.role in PLAYING_ROLES

    @property
    def is_gm(self) -> bool:
        return self.has_gm_role and not self.campaign.archived

    @property
    def can_play(self) -> bool:
        return self.has_playing_role and not self.campaign.archived

    @property
    def can_join(self) -> bool:
        is_open = self.campaign.visibility == Visibility.OPEN and not self.campaign.archived
        if not is_open or self.has_playing_role or self.role == self.campaign.newcomers:
            return False
        if self.role == Role.SPECTATOR:
            # Whom a GM made a spectator, only a GM can make a player.
            return self.campaign.memberships.filter(user=self.user, role_set_at=None).exists()
        return not (self.user and self.campaign.bans.filter(user=self.user).exists())

    @property
    def standing(self) -> str:
        """When this changes, so may any of the viewer's own parts of a live page."""
        archived = " archived" * self.campaign.archived
        return f"{self.user.pk} {self.role}{archived}" if self.user else "signed-out"

    def is_user(self, user_id: int | None) -> bool:
        return self.user is not None and self.user.pk == user_id

    def can_edit(self, character: Character) -> bool:
        """W1."""
        is_theirs = self.is_user(character.owner_id) or self.is_user(character.added_by_id)
        return self.is_gm or (self.can_play and is_theirs)

    def can_delete(self, character: Character) -> bool:
        """Having added it is not enough, once someone else plays it."""
        is_anothers = character.owner_id and not self.is_user(character.owner_id)
        return self.is_gm or (self.can_edit(character) and not is_anothers)

    @property
    def entries(self) -> QuerySet[Character]:
        """W2: the people, places and things that they may know of."""
        rows = Character.with_hidden if self.has_gm_role else Character.known
        return rows.filter(campaign=self.campaign)

    def require_unarchived(self) -> None:
        if self.campaign.archived:
            raise conflict(
                "This campaign is archived, so it is read-only. A GM can restore it.",
                code="archived",
            )

    def require_gm_role(self) -> None:
        if not self.has_gm_role:
            raise forbidden("Only a GM of this campaign can do that.", code="not-a-gm")

    def require_gm(self) -> None:
        self.require_gm_role()
        self.require_unarchived()

    def require_player(self) -> None:
        self.require_unarchived()
        if self.role == Role.SPECTATOR:
            raise forbidden(
                "Spectators watch, and may bet on jousts. Ask a GM to make you a player.",
                code="spectator",
            )
        if not self.can_play:
            raise forbidden(
                "Only this campaign's players can do that. Join it first.", code="not-a-player"
            )

    def require_editor(self, character: Character) -> None:
        self.require_unarchived()
        if not self.can_edit(character):
            deed = "plays" if character.owner_id or not character.added_by_id else "added"
            raise forbidden(
                f"Only a GM, or whoever {deed} {character}, can do that.", code="not-your-character"
            )
