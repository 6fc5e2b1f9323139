"""Processes with data directories of their own must honour each other's sign-ins."""

from functools import cache

from django.apps import apps
from django.utils.functional import lazy


def shared_key(own_key: str) -> object:
    """The key in the database, if `serve` has left one. It is read once, when first needed."""

    @cache
    def read() -> str:
        shared = apps.get_model("campaigns", "SharedKey").objects.first()
        return str(shared.key) if shared else own_key

    return lazy(read, str)()
