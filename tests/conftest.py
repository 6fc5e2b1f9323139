import gc
import os
import re
from unittest.mock import patch

import pytest
from django.core.cache import caches
from django.db import transaction
from django.test.signals import template_rendered
from hypothesis import HealthCheck, settings

from campaigns.live.cache import forget_all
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
def _workers_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), postgres_url=POSTGRES_URL) as running:
        yield running
        running.signal("SIGCONT")
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture(scope="module")
def site(_workers_site):
    """A real server, which must get through all its tests without logging an error."""
    _workers_site.signal("SIGCONT")
    yield _workers_site
    # Its clocks would go on using the processor under the tests that have no need of it.
    _workers_site.signal("SIGSTOP")


@pytest.fixture
def own_site(tmp_path):
    """An empty one, for a test that will stop it."""
    with Site(tmp_path, "--no-sample", postgres_url=POSTGRES_URL) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


def pytest_collection_modifyitems(config, items):
    # The longest go first, so that the workers end together.
    long = re.compile("random_play|test_access|bad_input|admin_walk|browser/|server/|releases/")
    items.sort(key=lambda item: not long.search(item.nodeid))
    # PostgreSQL's run takes what uses the database, less what needs a browser, Java or SQLite.
    if POSTGRES_URL:
        wanted = [
            item
            for item in items
            if {"db", "transactional_db", "site", "own_site"} & set(item.fixturenames)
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
