from django.shortcuts import get_object_or_404

from advancement.models import GameSession
from advancement.queries.mail import owing_players
from campaigns.models import User
from campaigns.services.locking import locked
from campaigns.services.reminding import remind


def remind_players(session: GameSession, *, actor: User) -> str:
    with locked(session.campaign_id, actor) as viewer:
        viewer.require_gm()
        session = get_object_or_404(GameSession, pk=session.pk)
        return remind(session, owing_players(session), actor)
