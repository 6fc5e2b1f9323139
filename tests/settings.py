import atexit
import gc
import os
import secrets
import shutil
import tempfile

gc.set_threshold(50_000, 20, 20)
# Tests never see the settings or the data of a site that runs on this machine.
for name in [name for name in os.environ if name.startswith("TILTYARD_")]:
    del os.environ[name]
os.environ["TILTYARD_DATA_DIR"] = tempfile.mkdtemp(prefix="tiltyard-tests-")
atexit.register(shutil.rmtree, os.environ["TILTYARD_DATA_DIR"], ignore_errors=True)
# The first process's, which outlasts its workers.
os.environ.setdefault("TESTS_SHARED_DIR", os.environ["TILTYARD_DATA_DIR"])
os.environ["TILTYARD_DATABASE_URL"] = os.environ.get("TESTS_POSTGRES_URL", "")

from tests.site_settings import *  # noqa: E402, F403

# On PostgreSQL, whichever test first signed something would make a query for it.
SECRET_KEY = secrets.token_urlsafe(50)
# Otherwise every test client would list all the static files again.
WHITENOISE_AUTOREFRESH = True
# Each worker makes its tables straight from the models. Real servers run the migrations.
_database = DATABASES["default"]  # noqa: F405
_database.setdefault("TEST", {})["MIGRATE"] = False
if "sqlite" in _database["ENGINE"]:
    # One connection runs all the site's queries, and at 128 would prepare most of them again.
    _database["OPTIONS"]["cached_statements"] = 2000
