"""The real settings, but for password hashing, which is slow by design, and the push services."""

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# No test can reach a real one.
PUSH_SERVICES = {name: rf"http://127\.0\.0\.1:[0-9]+/{name}" for name in ("one", "another")}
