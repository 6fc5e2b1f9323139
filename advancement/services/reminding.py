from advancement.models import GameSession
from advancement.queries.mail import owing_players
from campaigns.models import User
from campaigns.services.reminding import remind
from campaigns.services.running import locked_for_gm


def remind_players(session: GameSession, *, actor: User) -> str:
    with locked_for_gm(session, actor) as session:
        return remind(session, owing_players(session), actor)
