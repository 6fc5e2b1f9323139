"""Deleting a campaign or an account, while other people are busy with it."""

from functools import partial
from itertools import pairwise

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.db import connection

from campaigns import snapshot
from campaigns.models import Campaign, User
from campaigns.sample import create_sample
from campaigns.services import removal
from campaigns.services.accounts import delete_account
from campaigns.services.campaigns import create_campaign, delete_campaign
from tests.campaigns.admin import form_of, page_of, run
from tests.campaigns.test_accounts import ARMS
from tests.factories import CharacterFactory, GameFactory, UserFactory
from tests.furnished import furnish
from tests.joust.moves import hold, ride
from tests.matrix.moves import act
from tests.pages import client_for, words


def rows():
    own = [one for one in apps.get_models() if one._meta.app_label in ("matrix", "joust")]
    own += apps.get_app_config("advancement").get_models()
    return sum(model._base_manager.count() for model in own if not model._meta.proxy)


def test_a_large_campaign_is_hidden_at_once_and_removed_in_short_steps(cast, monkeypatch):
    create_sample()
    others = rows()
    things = furnish(cast)
    ride(cast, hold(cast, 2).jousts.get())
    cast.set_visibility("open")
    monkeypatch.setattr(removal, "ROWS_A_STEP", 5)
    delete_campaign(cast.campaign, actor=cast.gm, typed_name="Picardy")
    paths = [things[name].get_absolute_url() for name in ("game", "running", "invitation")]
    paths += ["/c/picardy/"]
    assert {client_for(cast.gm).get(path).status_code for path in paths} == {404}
    assert "Picardy<" not in client_for(cast.gm).get("/").text
    left = [rows()]
    while Campaign.with_deleted.filter(deleted=True).exists():
        removal.remove_deleted()
        left.append(rows())
    assert left[-1] == others
    assert max(before - after for before, after in pairwise(left)) == 5


def test_a_deleted_campaigns_address_passes_to_no_other(cast):
    slugs = []
    for _ in range(3):
        campaign = create_campaign(actor=cast.gm, name="Artois", visibility="open")
        slugs.append(campaign.slug)
        delete_campaign(campaign, actor=cast.gm, typed_name="Artois")
    assert slugs == ["artois", "artois-2", "artois-3"]
    assert list(Campaign.with_deleted.all()) == [cast.campaign]


def overtaken(request, deletion, after):
    """Makes a request, with a deletion at the first chance after that many of its queries."""
    made, done, depth = [], [], len(connection.atomic_blocks)

    def interrupt(execute, sql, *args):
        # Inside a snapshot, another connection's deletion could not be seen.
        is_apart = (
            len(connection.atomic_blocks) > depth or snapshot._is_open.get() or sql == "ROLLBACK"
        )
        if len(made) >= after and not (done or is_apart):
            done.append(True)
            deletion()
        made.append(sql)
        return execute(sql, *args)

    with connection.execute_wrapper(interrupt):
        return request(), bool(done)


@pytest.mark.django_db(transaction=True)
def test_a_thread_whose_campaign_goes_as_it_loads_is_shown_or_missing():
    host, reader = UserFactory.create_batch(2)
    client, statuses = client_for(reader), set()
    for after in range(2, 20):
        campaign = create_campaign(actor=host, name="Artois", visibility="open")
        path = GameFactory(campaign=campaign, host=host).get_absolute_url()
        deletion = partial(delete_campaign, campaign, actor=host, typed_name="Artois")
        statuses.add(overtaken(partial(client.get, path), deletion, after)[0].status_code)
    assert statuses == {200, 404}


@pytest.mark.parametrize(
    ("path", "sent"),
    [
        ("/profile/", ARMS | {"display_name": "Kept"}),
        ("/campaigns/new/", {"name": "Kept", "visibility": "open"}),
        ("/c/picardy/join/", {}),
    ],
)
def test_a_move_whose_account_goes_as_it_is_made_is_refused(cast, path, sent):
    cast.set_visibility("open")
    client, otto = client_for(cast.outsider), cast.outsider
    page, was_overtaken = overtaken(
        lambda: client.post(path, sent), lambda: delete_account(otto, actor=otto), 2
    )
    assert (was_overtaken, page.status_code, "has been deleted" in words(page)) == (True, 403, True)
    assert (Campaign.objects.count(), User.objects.filter(pk=otto.pk).count()) == (1, 0)


def test_a_late_save_does_not_bring_an_account_back(cast):
    stale = User.objects.get(pk=cast.odo.pk)
    delete_account(cast.odo, actor=cast.odo)
    with pytest.raises(Exception, match="did not affect any rows"):
        stale.save()


def test_the_admins_log_holds_no_name_and_no_text(cast, game):
    client = client_for(cast.gm)
    CharacterFactory(campaign=cast.campaign, name="MARKER")
    changes = {"name": "MARKER", "characters-0-name": "MARKER 2", "memberships-2-role": "gm"}
    client.post(page_of(cast.campaign), form_of(client.get(page_of(cast.campaign))) | changes)
    client.post("/gm/advancement/hook/add/", {"campaign": cast.campaign.pk, "text": "MARKER"})
    run(cast.gm, act(game, cast.odo), "veto", reason="MARKER")
    owner = client_for(UserFactory(is_superuser=True, is_staff=True))
    owner.post(f"/admin/campaigns/user/{cast.odo.pk}/delete/", {"post": "yes"})
    logged = str(list(LogEntry.objects.values_list("object_repr", "change_message")))
    assert (LogEntry.objects.count(), "MARKER" in logged, "odo" in logged) == (4, False, False)
    history = words(client.get(page_of(cast.campaign).replace("change", "history")))
    assert "Changed name. Changed member (role). Changed character (name)." in history
