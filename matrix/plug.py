"""This game's part in the pages and events that span all games."""

from urllib.parse import quote

from campaigns.access import Viewer
from campaigns.models import Campaign, User, Visibility
from campaigns.paths import path_to
from campaigns.registry import GameApp, Part, Tab
from matrix.by_mail import BY_MAIL
from matrix.importing import IMPORTING, SCENARIOS
from matrix.live import GAMES
from matrix.models import Game
from matrix.queries import annal, keeping, news, search
from matrix.queries.games import games_in, games_played_by, shows_picture
from matrix.queries.needs import needs
from matrix.queries.offering import offers_to
from matrix.queries.volume import VOLUMES
from matrix.sample import add_sample
from matrix.services.games import draft_from_hook
from matrix.services.nudging import nudge_quiet_games, put_off_nudges
from matrix.services.players import follow_role_change


def _landing_part(sample: Campaign | None) -> Part:
    game = sample and sample.games.filter(status=Game.Status.OPEN).order_by("pk").first()
    to_join = ""
    if game and game.campaign.visibility == Visibility.OPEN:
        composer = quote(f"{game.get_absolute_url()}?at=end#composer-title")
        to_join = f"{path_to('join', game.campaign.slug)}?next={composer}"
    return Part("matrix/landing.html", {"game": game, "to_join": to_join})


def _home_part(user: User) -> Part:
    return Part("matrix/lists/home.html", {"games": games_played_by(user)[:12]})


def _campaign_part(viewer: Viewer) -> Part:
    return Part("matrix/lists/campaign.html", {"viewer": viewer, "games": games_in(viewer)[:4]})


def _world_part(viewer: Viewer) -> Part:
    return Part("matrix/lists/offers.html", {"viewer": viewer, "offers": offers_to(viewer)[:10]})


GAME_APP = GameApp(
    tabs=(Tab("Stories", "games"),),
    topics=(GAMES,),
    landing_part=_landing_part,
    home_part=_home_part,
    campaign_part=_campaign_part,
    role_changed=follow_role_change,
    add_sample=add_sample,
    do_due_work=nudge_quiet_games,
    resume=put_off_nudges,
    needs=needs,
    by_mail=BY_MAIL,
    news={
        "action": news.action_news,
        "roll": news.roll_news,
        "nudge": news.nudge_news,
        "prompt": news.prompt_news,
    },
    shelves=search.SHELVES,
    catalogues=search.CATALOGUES,
    described=search.stories,
    add_to_archive=keeping.add_to_archive,
    annals=(annal.ANNAL,),
    holds=annal.holds,
    shows_picture=shows_picture,
    world_part=_world_part,
    lately=annal.lately,
    draft_story=draft_from_hook,
    volumes=VOLUMES,
    importing=IMPORTING,
    heirlooms=(SCENARIOS,),
)
