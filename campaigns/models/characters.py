from functools import cached_property
from typing import Any

from django.db import models
from django.utils import timezone

from campaigns import limits
from campaigns.heraldry import arms_for
from campaigns.models.accounts import User
from campaigns.models.campaigns import Campaign
from campaigns.models.derived import SortKey
from campaigns.models.editions import new_edition
from campaigns.models.pictures import Picture
from campaigns.paths import path_to


class Kind(models.TextChoices):
    PERSON = "person"
    PLACE = "place"
    THING = "thing"

    @property
    def plural(self) -> str:
        return "People" if self == Kind.PERSON else f"{self.label}s"


class Known(models.Manager["Character"]):
    def get_queryset(self) -> models.QuerySet["Character"]:
        return super().get_queryset().filter(hidden=False)


class KnownPeople(Known):
    def get_queryset(self) -> models.QuerySet["Character"]:
        return super().get_queryset().filter(kind=Kind.PERSON)


class Character(models.Model):
    """An entry of a campaign's world: a person, who is a character, or else a place or a thing."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PERSON.value)
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    sort_key = SortKey()
    aliases = models.TextField("other names", blank=True, help_text="One on each line.")
    description = models.TextField(blank=True)
    secret = models.TextField("note for GMs", blank=True)
    hidden = models.BooleanField(default=False)
    npc = models.BooleanField("NPC", default=False)
    retired = models.BooleanField(default=False)
    owner = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name="played by"
    )
    added_by = models.ForeignKey(User, models.SET_NULL, null=True, editable=False, related_name="+")
    # When it was added or revealed. None for one from before that was kept.
    known_since = models.DateTimeField(null=True, default=timezone.now, editable=False)
    picture = models.ForeignKey(
        Picture, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # Where a place is on the campaign's map, in per cent from the left and from the top.
    x = models.FloatField(null=True, editable=False)
    y = models.FloatField(null=True, editable=False)

    # W2. The first is the default, and so is `campaign.characters`: no menu can leak by accident.
    objects = KnownPeople()
    known = Known()
    with_hidden = models.Manager["Character"]()

    class Meta:
        ordering = ["sort_key", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "name"],
                condition=models.Q(hidden=False),
                name="one_known_entry_of_a_name",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        renew_world(self.campaign_id)

    def get_absolute_url(self) -> str:
        return entry_path(self.pk, self.kind)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        deleted = super().delete(*args, **kwargs)
        renew_world(self.campaign_id)
        return deleted

    @property
    def is_person(self) -> bool:
        return self.kind == Kind.PERSON

    @property
    def other_names(self) -> list[str]:
        return self.aliases.splitlines()

    @property
    def names(self) -> list[str]:
        return [self.name, *self.other_names]

    @property
    def noun(self) -> str:
        return ("NPC" if self.npc else "player character") if self.is_person else self.kind

    @property
    def arms(self) -> str:
        return arms_for(self.name).code

    @cached_property
    def held_contact_ids(self) -> set[int]:
        """Those that a game holds on to, with `on_delete=RESTRICT`."""
        links = Contact._meta.get_fields(include_hidden=True)
        return {
            pk
            for link in links
            if isinstance(link, models.ManyToOneRel) and link.on_delete == models.RESTRICT
            for pk in link.field.model._base_manager.filter(
                **{f"{link.field.name}__character": self}
            ).values_list(link.field.name, flat=True)
        }


class WorldEntry(Character):
    """An entry, as the GMs' admin lists those of every kind, hidden or not."""

    everything = models.Manager["WorldEntry"]()

    class Meta:
        proxy = True
        verbose_name, verbose_name_plural = "entry", "world"


def entry_path(pk: int, kind: str) -> str:
    return path_to("character" if kind == Kind.PERSON else "world_entry", pk)


def renew_world(campaign_id: int) -> None:
    Campaign.with_deleted.filter(pk=campaign_id).update(world_edition=new_edition())


class Contact(models.Model):
    """Someone whom a character knows."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="contacts")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    sort_key = SortKey()
    description = models.TextField(blank=True)
    # W7. The description is then the account of this one tie.
    person = models.ForeignKey(
        Character, models.SET_NULL, null=True, editable=False, related_name="ties"
    )

    class Meta:
        ordering = ["sort_key", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["character", "name"], name="one_contact_of_a_name")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("character", self.character_id)
