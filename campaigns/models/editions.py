"""An edition is a random number that a change replaces. What was rendered is kept under it.

A count would not do: a restored backup, or a transaction that is rolled back, brings one back.
"""

import secrets

from django.db import models


def new_edition() -> int:
    return secrets.randbits(63)


class NamesEdition(models.Model):
    """Of every account's name and arms, which show even in campaigns that it has left."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    edition = models.BigIntegerField(default=new_edition)

    def __str__(self) -> str:
        return str(self.edition)

    @staticmethod
    def renew() -> None:
        NamesEdition.objects.bulk_create(
            [NamesEdition()], update_conflicts=True, update_fields=["edition"], unique_fields=["id"]
        )
