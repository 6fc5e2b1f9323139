"""What changed in a game since a version, rendered from the rows as they are now."""

from django.template.loader import render_to_string
from django.utils import timezone

from campaigns.access import Viewer, Visitor
from campaigns.models import Campaign
from campaigns.registry import TopicKind, Update
from matrix.access import Reader, games_in_play, started_game_for
from matrix.models import Game
from matrix.queries import games, story, thread

# Past this, loading the page afresh is the cheaper way to catch up.
MOST_CHANGED_POSTS = 100


def changes_for(reader: Reader, since: int) -> Update:
    game = reader.game
    if since == game.version:
        return Update(game.version, "")
    entries = thread.entries_changed(reader, since, MOST_CHANGED_POSTS)
    if since > game.version or entries is None:
        return Update(game.version, None)
    versions = [entry.action for entry in entries if entry.action]
    context = {
        **games.panel(game),
        **(games.desk(reader) if reader.viewer.user else {}),
        "entries": entries,
        "scenes": story.scenes_of(sorted({action.scene for action in versions}), versions),
    }
    return Update(game.version, render_to_string("matrix/changes.html", context))


def _public_changes(game_id: int, since: int) -> Update:
    game = games_in_play().get(pk=game_id)
    with timezone.override("UTC"):
        return changes_for(Reader(Viewer(game.campaign), game), since)


def _campaign_for(visitor: Visitor, game_id: int) -> Campaign:
    return started_game_for(visitor, game_id).game.campaign


GAMES = TopicKind(Game.TOPIC, _campaign_for, Game.versions, _public_changes)
