import os

import pytest
from django.core.cache import cache
from django.db import transaction

from tests.factories import Cast, GameFactory
from tests.furnished import furnish
from tests.pages import client_for
from tests.site import Site

pytest.register_assert_rewrite("tests.mirror", "tests.browser.tab")


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def game(cast):
    return GameFactory(campaign=cast.campaign, host=cast.host)


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """One of everything, and each visitor's cookies. It is undone when the module ends."""
    with django_db_blocker.unblock(), transaction.atomic():
        cast = Cast()
        users = [None, cast.outsider, cast.spectator, cast.odo, cast.gm]
        yield cast, furnish(cast), [client_for(user).cookies for user in users]
        transaction.set_rollback(True)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A real server, which must get through all its tests without logging an error."""
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats.get("skipped") and os.environ.get("NO_SKIPS"):
        print("\nNO_SKIPS is set, and tests were skipped.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
