"""The sample campaign, played through the same services as a real one."""

from typing import NamedTuple

from campaigns.models import Campaign, User


class Sample(NamedTuple):
    campaign: Campaign
    gm: User
    players: tuple[User, ...]


def create_sample() -> Campaign:
    # The services need the registry, and the registry needs `Sample`.
    from campaigns.sample.founding import found_sample

    return found_sample()
