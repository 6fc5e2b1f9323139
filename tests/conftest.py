import gc
import os
import re
from functools import partial
from unittest.mock import patch

import pytest
from django.core.cache import caches
from django.db import transaction
from django.test.client import ClientHandler
from django.test.signals import template_rendered
from hypothesis import HealthCheck, settings

from campaigns.live.cache import forget_all
from config.handler import Handler
from tests.daemons import Postgres
from tests.factories import Cast, GameFactory
from tests.furnished import furnish
from tests.pages import client_for
from tests.site import POSTGRES_URL, Site

pytest.register_assert_rewrite("tests.mirror", "tests.server.traffic", "tests.browser.tab")
# The same examples in every run, however slow the machine.
settings.register_profile(
    "steady", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("steady")
# As the real server does, remember where each address leads.
ClientHandler.resolve_request = Handler.resolve_request
LONG = re.compile(
    "browser/|server/|releases/|api/|"
    "test_(access|admin_walk|bad_input|cached_pages|growth|random_play|round_trip)"
)


@pytest.fixture(scope="module")
def without_contexts():
    """For a module that opens very many pages. `response.context` costs a copy per template."""
    with patch.object(template_rendered, "send", lambda **details: []):
        yield


@pytest.fixture(autouse=True)
def _fresh_caches():
    for cache in caches.all():
        cache.clear()
    forget_all()


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def game(cast):
    return GameFactory(campaign=cast.campaign, host=cast.host)


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker, without_contexts):
    """One of everything, and each visitor's cookies. It is undone when the module ends."""
    with django_db_blocker.unblock(), transaction.atomic():
        cast = Cast()
        users = [None, cast.outsider, cast.spectator, cast.odo, cast.gm]
        yield cast, furnish(cast), [client_for(user).cookies for user in users]
        transaction.set_rollback(True)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A real server, which must get through all its tests without logging an error."""
    with Site(tmp_path_factory.mktemp("site"), postgres_url=POSTGRES_URL) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture
def stopped_site(tmp_path):
    """An empty one, for a test that will start it."""
    yield (own := Site(tmp_path, "--no-sample", postgres_url=POSTGRES_URL))
    assert "Traceback" not in own.output(), own.output()


@pytest.fixture
def own_site(stopped_site):
    """An empty one, for a test that will stop it."""
    with stopped_site:
        yield stopped_site


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


def _on_a_large_stack(test):
    test()


# Python 3.11 maps and unmaps memory whenever a call crosses the end of a 16 KB piece of its stack
# (gh-142183), as Django's deep calls often do. For a frame this large, it takes a piece of 1 MB.
_on_a_large_stack.__code__ = _on_a_large_stack.__code__.replace(co_stacksize=70_000)


def pytest_collection_modifyitems(config, items):
    # The longest go first, so that the workers end together.
    items.sort(key=lambda item: not LONG.search(item.nodeid))
    for item in items:
        item.runtest = partial(_on_a_large_stack, item.runtest)
    # PostgreSQL's run takes what uses the database, less what needs a browser, Java or SQLite.
    if POSTGRES_URL:
        wanted = [
            item
            for item in items
            if {"db", "transactional_db", "site", "stopped_site"} & set(item.fixturenames)
            and not {"browser", "engine", "epubcheck", "sqlite_steps"} & set(item.fixturenames)
        ]
        config.hook.pytest_deselected(items=list(set(items) - set(wanted)))
        items[:] = wanted


def pytest_collection_finish():
    # What is loaded by now lasts the whole run, so the collector need not walk it again.
    gc.freeze()


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats.get("skipped") and os.environ.get("NO_SKIPS"):
        print("\nNO_SKIPS is set, and tests were skipped.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
