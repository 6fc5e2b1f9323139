import re

from django.db.models import Q

from campaigns.access import Viewer
from campaigns.heraldry import arms_for
from campaigns.models import User
from campaigns.services.locking import bump
from joust.models import Joust, Knight
from joust.queries.jousts import unended
from joust.services import course
from joust.services.drawing import close_unridden
from joust.services.knights import free_name


def unseat(member: Viewer) -> None:
    """The site takes over from a rider who can no longer play, and their challenges lapse."""
    if member.has_playing_role:
        return
    campaign, user = member.campaign, member.user
    for tournament in campaign.tournaments.filter(entrants__knight__rider=user).distinct():
        bump(tournament)
    campaign.knights.filter(rider=user).update(rider=None)
    involved = Q(first_rider=user) | Q(second_rider=user) | Q(status=Joust.Status.CHALLENGED)
    for joust in unended(campaign.jousts.filter(involved)):
        if any(map(member.is_user, joust.awaiting)):
            close_unridden(joust, Joust.Status.CANCELLED)
        elif any(map(member.is_user, joust.rider_ids)):
            rider = "first_rider" if member.is_user(joust.first_rider_id) else "second_rider"
            setattr(joust, rider, None)
            if joust.status == Joust.Status.RIDING and not joust.waiting_sides:
                course.wind(joust)
            course.save(joust)


def unname(user: User) -> None:
    """A knight who was given their rider's name or arms gets others."""
    ridden = Joust.objects.filter(first_rider=user).values("first")
    also = Joust.objects.filter(second_rider=user).values("second")
    for knight in Knight.objects.filter(Q(rider=user) | Q(pk__in=ridden) | Q(pk__in=also)):
        if {knight.name, re.sub(r" \d+$", "", knight.name)} & {user.name, user.username}:
            knight.name = free_name(knight.campaign, "The Nameless Knight")
        if knight.arms == user.arms:
            knight.arms = arms_for(f"{knight.name} {knight.pk}").code
        knight.save(update_fields=["name", "arms"])
