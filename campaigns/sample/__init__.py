"""The sample campaign, played through the same services as a real one."""

from typing import NamedTuple

from campaigns.models import Campaign, Role, User, Visibility

GM_NAME = "Maud"


class Sample(NamedTuple):
    campaign: Campaign
    gm: User
    players: tuple[User, ...]


def username_of(name: str) -> str:
    """Sign-up refuses such a one."""
    return f"{name.lower()} (sample)"


def create_sample() -> Campaign:
    # The services need the registry, and the registry needs `Sample`.
    from campaigns.sample.founding import found_sample

    return found_sample()


def sample_on_show() -> Campaign | None:
    """The newest copy that anyone may look at, and that is still in play."""
    run = Campaign.objects.filter(
        memberships__user__username=username_of(GM_NAME), memberships__role=Role.GM
    )
    return run.filter(archived=False).exclude(visibility=Visibility.PRIVATE).order_by("pk").last()
