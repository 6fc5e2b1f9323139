"""Playing a scenario again: here, in another campaign, or on another site."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.moves import CAMPAIGN, Found, Move, player
from campaigns.moves.finding import one_campaign_token
from campaigns.refusal import forbidden
from campaigns.views.downloads import download
from matrix import access
from matrix.forms.replaying import AgainForm, ScenarioFileForm, campaigns_played_by
from matrix.models import Game
from matrix.queries.book import CREDIT
from matrix.rules.scenario_file import FORMAT, VERSION, ScenarioFile
from matrix.services import replaying
from matrix.views.finders import GAME
from matrix.views.scenarios import as_typed


def _within_reach(at: Found[Game]) -> None:
    if not (at.viewer.can_play or campaigns_played_by(at.user).exists()):
        raise forbidden(
            "Join a campaign as a player, or start one, to play it there.", "not-a-player"
        )
    is_elsewhere = at.sent.get("campaign", "") not in ("", at.campaign.slug)
    if at.token and at.token.campaign_id and is_elsewhere:
        raise one_campaign_token()


play_again = Move(
    GAME / "again",
    require=_within_reach,
    even_if_archived=True,
    form=AgainForm,
    initial=lambda at: {"campaign": at.campaign.slug},
    service=replaying.play_again,
    heading="Play {row} again",
    lead="Its scenario becomes a draft of yours, in any campaign where you play.",
    button="Make the draft",
    shown_on=lambda at, made: (),
)

open_scenario = Move(
    CAMPAIGN / "games/import",
    require=player,
    for_tokens=False,
    form=ScenarioFileForm,
    service=replaying.open_scenario,
    heading="Open a scenario's file",
    lead="It becomes a draft of yours. Any story on any Tiltyard offers one, under its scenario.",
    button="Open it",
    back="games",
)


@require_safe
def scenario_file(request: HttpRequest, pk: int) -> HttpResponse:
    game = access.game_for(request.user, pk).game
    file = ScenarioFile(FORMAT, VERSION, CREDIT, **as_typed(game))
    return download(msgspec.json.format(msgspec.json.encode(file)), f"{game} scenario", "json")
