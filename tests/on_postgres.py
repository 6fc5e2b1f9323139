"""`make test-postgres`: runs pytest, with these arguments, against a PostgreSQL of its own."""

import os
import subprocess
import sys

import pytest

from tests.daemons import Postgres

if __name__ == "__main__":
    try:
        with Postgres() as postgres:
            variables = os.environ | {"TESTS_POSTGRES_URL": postgres.url}
            sys.exit(
                subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=variables)
            )
    except pytest.skip.Exception as missing:
        sys.exit(missing.msg)
