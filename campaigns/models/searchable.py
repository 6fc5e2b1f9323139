from typing import Any

from django.db import models

from campaigns import prose


class FoldedText(models.TextField[str, str]):
    """A copy of other columns without markup, case or accents, which search compares with.

    SQLite folds only ASCII, and PostgreSQL needs an extension, so it is done here for both.
    """

    def __init__(self, *, of: tuple[str, ...] = (), **options: Any) -> None:
        self.sources = of
        super().__init__(**options | {"editable": False, "blank": True})

    def deconstruct(self) -> Any:
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.TextField", args, options

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        texts = (prose.plain(getattr(model_instance, source)) for source in self.sources)
        setattr(model_instance, self.attname, folded := prose.fold(" ".join(texts)))
        return folded
