from django.db.models import Q

from campaigns.access import Viewer
from campaigns.services.locking import bump
from joust.models import Joust
from joust.queries.knights import unended
from joust.services import course
from joust.services.drawing import close_unridden


def unseat(member: Viewer) -> None:
    """The site takes over from a rider who can no longer play, and their challenges lapse."""
    if member.can_play:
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
