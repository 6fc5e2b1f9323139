from django.db.models import F, Q

from campaigns.access import Viewer
from campaigns.heraldry import arms_for
from campaigns.models import User
from campaigns.services.locking import bump
from joust.models import Joust, Knight, Tournament
from joust.queries.jousts import jousts_of, ridden_by, unended
from joust.services import course, renown
from joust.services.drawing import close_unridden
from joust.services.knights import bears_name_of, free_name


def unseat(member: Viewer) -> None:
    """The site takes over from a rider who can no longer play, and their challenges lapse."""
    if member.has_playing_role:
        return
    campaign, user = member.campaign, member.user
    for tournament in campaign.tournaments.filter(entrants__knight__rider=user).distinct():
        bump(tournament)
    campaign.knights.filter(rider=user).update(rider=None)
    involved = ridden_by(user) | Q(status=Joust.Status.CHALLENGED)
    for joust in unended(campaign.jousts.filter(involved)):
        parties = [joust.started_by_id, *joust.awaiting]
        if joust.status == Joust.Status.CHALLENGED and any(map(member.is_user, parties)):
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
    theirs = Q(named_for=user) | Q(rider=user) | Q(pk__in=ridden) | Q(pk__in=also)
    for knight in Knight.objects.filter(theirs):
        is_namesake = knight.named_for_id == user.pk or bears_name_of(knight, user)
        if is_namesake:
            knight.name = free_name(knight.campaign, "The Nameless Knight")
        if is_namesake or knight.arms == user.arms:
            knight.arms = arms_for(f"{knight.name} {knight.pk}").code
            knight.save(update_fields=["name", "sort_key", "arms"])
            renown.follow_knight(knight)
            # Not `bump`, since the lock of a campaign that they have left is not held.
            for topics in (jousts_of(knight), Tournament.objects.filter(entrants__knight=knight)):
                topics.update(version=F("version") + 1)
