from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from campaigns import clock, queries
from campaigns.models import Receipt
from campaigns.services import pruning
from campaigns.services.members import leave_campaign
from tests.factories import CampaignFactory, MembershipFactory
from tests.pages import client_for


def test_the_clock_prunes_what_is_spent_a_step_at_a_time(cast, monkeypatch):
    monkeypatch.setattr(pruning, "ROWS_A_STEP", 2)
    monkeypatch.setattr(pruning, "_resting_until", 0)
    client, now = client_for(cast.odo), timezone.now()
    for days in (89, 91, 92, 93):
        then = now - timedelta(days=days)
        Receipt.objects.create(user=cast.odo, key=days, digest="", made_id=1, created_at=then)
        Session.objects.create(session_key=days, expire_date=then)
    left = []
    for _ in range(3):
        clock._do_due_work()
        left.append((Receipt.objects.count(), Session.objects.count()))
    assert left == [(2, 3), (1, 1), (1, 1)]
    assert Receipt.objects.get().key == "89"
    assert client.get("/profile/").status_code == 200


def test_public_campaigns_keep_their_order_as_people_come_and_go(cast):
    first, second = CampaignFactory.create_batch(2, visibility="open")
    for campaign in (first, second):
        MembershipFactory(campaign=campaign, user=cast.gm, role="gm")
    MembershipFactory(campaign=first, user=cast.odo)
    assert list(queries.public_campaigns()) == [first, second]
    leave_campaign(first, actor=cast.odo)
    assert [(one, one.member_count) for one in queries.public_campaigns()] == [
        (second, 1),
        (first, 1),
    ]


def test_the_public_list_and_signing_in_by_address_use_their_indexes(db):
    if connection.vendor == "postgresql":
        # It would rather read a table this small, and sort it.
        connection.cursor().execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off")
    assert "public_campaigns" in queries.public_campaigns()[:24].explain()
    assert "accounts_by_address" in queries.accounts_at("odo@example.org").order_by().explain()
