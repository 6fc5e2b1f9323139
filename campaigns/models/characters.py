from functools import cached_property

from django.db import models

from campaigns import limits
from campaigns.models.accounts import User
from campaigns.models.campaigns import Campaign
from campaigns.models.derived import SortKey
from campaigns.paths import path_to


class Character(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    sort_key = SortKey()
    description = models.TextField(blank=True)
    owner = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name="played by"
    )

    class Meta:
        ordering = ["sort_key", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "name"], name="one_character_of_a_name")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("character", self.pk)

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


class Contact(models.Model):
    """Someone whom a character knows."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="contacts")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    sort_key = SortKey()
    description = models.TextField(blank=True)

    class Meta:
        ordering = ["sort_key", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["character", "name"], name="one_contact_of_a_name")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("character", self.character_id)
