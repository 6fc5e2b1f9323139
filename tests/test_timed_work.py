from datetime import timedelta

import time_machine
from django.utils import timezone

from campaigns.services import timed
from campaigns.services.campaigns import restore_campaign
from joust.models import Joust
from matrix.models import Game, Post
from matrix.services import nudging
from tests.factories import GameFactory, KnightFactory
from tests.joust.moves import deal, fresh, friendly


def test_a_row_that_fails_is_undone_and_rested_and_stops_no_other(cast, monkeypatch, caplog):
    broken, sound = GameFactory.create_batch(2, campaign=cast.campaign, host=cast.host)
    monkeypatch.setattr(timed, "_resting_until", {})

    def announce(campaign_id, kind, post_id):
        if Post.objects.get(pk=post_id).game == broken:
            raise KeyError

    monkeypatch.setattr(nudging, "announce", announce)
    with time_machine.travel(timezone.now() + timedelta(days=4)):
        nudging.nudge_quiet_games()
        nudging.nudge_quiet_games()
    assert list(Game.objects.filter(posts__kind="nudge")) == [sound]
    assert len(caplog.records) == 1


def test_restoring_a_campaign_that_is_not_archived_gives_no_rider_more_time(cast):
    joust = deal(cast, friendly(cast, KnightFactory(campaign=cast.campaign, rider=cast.odo)))
    Joust.objects.update(due_at=(soon := timezone.now() + timedelta(seconds=5)))
    restore_campaign(cast.campaign, actor=cast.gm)
    assert fresh(joust).due_at == soon
