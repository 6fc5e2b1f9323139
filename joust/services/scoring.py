from campaigns.models import Campaign, User
from campaigns.services.locking import bump, locked
from joust.models import HouseScoring, Joust, Tournament
from joust.rules.passes import Scoring


def set_scoring(campaign: Campaign, *, actor: User, scoring: Scoring) -> None:
    """J20. It reaches only what has yet to open its bets, or to start."""
    with locked(campaign.pk, actor) as viewer:
        viewer.require_gm()
        scoring.check()
        HouseScoring.objects.update_or_create(campaign=campaign, defaults=scoring._asdict())
        for joust in campaign.jousts.filter(status=Joust.Status.CHALLENGED):
            joust.scoring = scoring
            joust.save()
            bump(joust)
        for tournament in campaign.tournaments.filter(status=Tournament.Status.ENTRIES):
            bump(tournament)
