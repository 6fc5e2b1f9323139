"""The `tiltyard` command: every management command, with a bad setting told in one line."""

import gc
import os
import sys

from django.core.management import execute_from_command_line

from config.environment import BadSetting


def main() -> None:
    # At Python's default, the collector runs often, which slows a start and a push to a crowd.
    gc.set_threshold(20_000, 20, 20)
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        execute_from_command_line(sys.argv)
    except BadSetting as error:
        sys.exit(str(error))
