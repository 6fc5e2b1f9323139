"""The `tiltyard` command: every management command, with a host's slip told in one line."""

import gc
import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line
from django.db import DatabaseError

from config import environment
from config.storage.state import database_failure

# From sysexits.h. Windows' Python has no name for it.
EX_TEMPFAIL = 75


def main() -> None:
    command = "".join(sys.argv[1:2])
    if command in ("version", "--version"):
        print(version("tiltyard"))
        return
    # At Python's default, the collector runs often, which slows a start and a push to a crowd.
    gc.set_threshold(20_000, 20, 20)
    # The database holds passwords and private notes, and its folder may be open to other users.
    os.umask(0o077)
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    for warning in environment.misspellings():
        print(warning, file=sys.stderr)
    try:
        _run(command)
    except (Exception, SystemExit) as error:
        if command != "receive" or getattr(error, "code", 1) in (0, None):
            raise
        # On any other status, a mail server would bounce the message instead of keeping it.
        print(error, file=sys.stderr)
        sys.exit(EX_TEMPFAIL)


def _run(command: str) -> None:
    try:
        execute_from_command_line(sys.argv)
    except environment.BadSetting as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if command == "shell" or "--traceback" in sys.argv:
            raise
        sys.exit(database_failure(error))
    except OSError as error:
        if command != "sendtestemail":
            raise
        sys.exit(f"The mail server at TILTYARD_EMAIL_URL did not take the message: {error}")
