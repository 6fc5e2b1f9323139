import atexit
import os
import shutil
import tempfile

# Tests never see the settings or the data of a site that runs on this machine.
for name in [name for name in os.environ if name.startswith("TILTYARD_")]:
    del os.environ[name]
os.environ["TILTYARD_DATA_DIR"] = tempfile.mkdtemp(prefix="tiltyard-tests-")
atexit.register(shutil.rmtree, os.environ["TILTYARD_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

# Otherwise every test client would list all the static files again.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
