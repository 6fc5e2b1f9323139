from typing import ClassVar

from django.db import models


class Topic(models.Model):
    """Something that pages follow live. Every move on it raises its version."""

    # The name in /ws/<name>/<id>/.
    TOPIC: ClassVar[str]

    version = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def socket_path(self) -> str:
        return f"/ws/{self.TOPIC}/{self.pk}/"

    @classmethod
    def versions(cls, ids: list[int]) -> dict[int, int]:
        return dict(cls._default_manager.filter(pk__in=ids).values_list("pk", "version"))
