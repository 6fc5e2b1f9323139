"""Where this process can be reached, which it learns only as it serves. Settings import this."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.conf import settings


@dataclass
class Listening:
    # The address that others would best dial, once the port is bound.
    url: str = ""
    # The name that it was told to listen on, and each of its own addresses that has been dialled.
    hosts: list[str] = field(default_factory=list)


listening = Listening()


def listening_url() -> str:
    return listening.url or settings.LISTENING_URL


class AllowedHosts(list[str]):
    """Fixed names, followed by those of `listening`.

    Django has no hook for this check, and allauth would take "*" as leave to redirect anywhere.
    """

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from listening.hosts

    def __contains__(self, host: object) -> bool:
        return super().__contains__(host) or host in listening.hosts
