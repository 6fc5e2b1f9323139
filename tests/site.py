"""A real `tiltyard serve` on a spare loopback port, and people who use it as a script would."""

import hashlib
import os
import re
import shutil
import ssl
import stat
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from threading import Barrier

import httpx
import pytest
from filelock import FileLock
from websockets.sync.client import connect

from tests.daemons import new_database
from tests.factories import PASSWORD, SCENARIO
from tests.peers import spare_port

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]
QUICK_PASSWORDS = "--settings=tests.site_settings"
# Set when the whole suite is run on PostgreSQL.
POSTGRES_URL = os.environ.get("TESTS_POSTGRES_URL", "")
needs_sigterm = pytest.mark.skipif(sys.platform == "win32", reason="Windows can only kill it.")
ANY_CERTIFICATE = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
ANY_CERTIFICATE.check_hostname, ANY_CERTIFICATE.verify_mode = False, ssl.CERT_NONE


def variables(data_dir, settings):
    chosen = {"DATA_DIR": data_dir, "DATABASE_URL": ""} | settings
    own = {f"TILTYARD_{name}": str(value) for name, value in chosen.items()}
    return os.environ | own | {"PYTHONIOENCODING": "utf-8"}


def is_private(file):
    """Windows has no modes. There, a user's own folders are private already."""
    mode = stat.S_IMODE(file.stat().st_mode)
    return sys.platform == "win32" or mode == 0o600


def run_command(data_dir, *arguments, **settings):
    return subprocess.run(
        [*MANAGE, *map(str, arguments)],
        env=variables(data_dir, settings),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=180,
    )


def one_line(result):
    """What a command that failed has to say."""
    assert result.returncode == 1
    [line] = (result.stdout + result.stderr).splitlines()
    return line


def empty_site(postgres_url):
    """A real first start, made once for all workers, so that each site can begin as a copy of it.

    Returns its data directory, and its database's address if that is elsewhere.
    """
    name = hashlib.sha256(postgres_url.encode()).hexdigest()[:16]
    directory = Path(os.environ["TESTS_SHARED_DIR"], name)
    made = directory / "database"
    with FileLock(directory.with_suffix(".lock")):
        if not made.exists():
            with Site(
                directory, "--no-sample", postgres_url=postgres_url, from_nothing=True
            ) as site:
                pass
            made.write_text(site.settings.get("DATABASE_URL", ""), encoding="utf-8")
    return directory / "data", made.read_text(encoding="utf-8")


def all_at_once(calls):
    start = Barrier(len(calls))

    def run(call):
        start.wait(timeout=30)
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


class Site:
    """Settings are TILTYARD_* variables, less that prefix. It can be started again once stopped."""

    def __init__(self, directory, *arguments, postgres_url="", from_nothing=False, **settings):
        directory.mkdir(exist_ok=True)
        self.data_dir, self.log = directory / "data", directory / "serve.log"
        self.arguments, self.settings, self.port = arguments, settings, spare_port()
        self.log.touch()
        template = "template1"
        if not from_nothing:
            data_dir, template = empty_site(postgres_url)
            shutil.copytree(data_dir, self.data_dir)
        if postgres_url:
            settings["DATABASE_URL"] = new_database(postgres_url, template)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        earlier = len(self.output())
        with self.log.open("a", encoding="utf-8") as log:
            self.process = subprocess.Popen(
                [*MANAGE, "serve", QUICK_PASSWORDS, "--port", str(self.port), *self.arguments],
                env=variables(self.data_dir, self.settings),
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        deadline = time.monotonic() + 120
        announcement = re.compile(r"running at (http://[\d.]+:\d+)/")
        while not (found := announcement.search(self.output(), earlier)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError(f"The site did not start:\n{self.output()}")
            time.sleep(0.05)
        self.url = found[1]

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def output(self):
        return self.log.read_text(encoding="utf-8")

    def said(self):
        """The lines of its output, less the mail that went to the console."""
        return re.sub(r"(?ms)^Content-Type: .*?^-{79}\n", "", self.output()).splitlines()

    def run(self, *arguments):
        """Runs a command in another process on the same data."""
        return run_command(self.data_dir, *arguments, **self.settings)

    def shell(self, code):
        result = self.run("shell", QUICK_PASSWORDS, "--verbosity=0", "-c", code)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def visitor(self):
        return Person(self, "")

    def person(self, name):
        person = Person(self, f"{name}-{uuid.uuid4().hex[:5]}")
        person.get("/accounts/signup/")
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        email = f"{person.name}@example.org"
        person.move("/accounts/signup/", username=person.name, email=email, **passwords)
        return person

    def signed_in(self, name):
        person = Person(self, name)
        person.get("/accounts/login/")
        person.move("/accounts/login/", login=name, password=PASSWORD)
        return person

    def campaign(self, *names, visibility="public"):
        """The address of a new campaign, then its people. The first is the GM."""
        gm, *players = all_at_once([lambda name=name: self.person(name) for name in names])
        path = gm.move("/campaigns/new/", name="Picardy", visibility="open")
        for player in players:
            player.move(f"{path}join/")
        gm.move(f"{path}settings/", name="Picardy", visibility=visibility)
        return path, gm, *players


class Person:
    def __init__(self, site, name):
        self.site, self.name = site, name
        self.http = httpx.Client(
            base_url=site.url,
            timeout=60,
            trust_env=False,
            verify=ANY_CERTIFICATE,
            headers={"Origin": site.url},
            limits=httpx.Limits(max_keepalive_connections=0),
        )
        self.get = self.http.get

    def through(self, site):
        """The same sign-in, at another process of the same site."""
        same = Person(site, self.name)
        same.http.cookies.update(dict(self.http.cookies.items()))
        return same

    def post(self, path, **data):
        token = {cookie.name: cookie.value for cookie in self.http.cookies.jar}.get("csrftoken", "")
        return self.http.post(path, data=data | {"csrfmiddlewaretoken": token})

    def move(self, path, **data):
        """A POST that must succeed. Returns the path that it leads to."""
        response = self.post(path, **data)
        assert response.status_code == 302, response.text
        return httpx.URL(response.headers["Location"]).path

    def start_game(self, campaign):
        return self.move(f"{campaign}games/new/", **asdict(SCENARIO))

    def json(self, path):
        return self.get(f"{path.rstrip('/')}.json").json()

    def act(self, game, text, focus="Perrette", **more):
        """Adds an action, and returns the address that moves on it are under."""
        self.move(f"{game}actions/", text=text, focus=focus, **more)
        return f"/actions/{self.json(game)['actions'][-1]['id']}/"

    def socket(self, path, since=0, origin=None, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            f"{self.site.url.replace('http', 'ws')}/ws{path}?since={since}",
            origin=origin or self.site.url,
            additional_headers={"Cookie": cookies},
            proxy=None,
            ssl=ANY_CERTIFICATE if self.site.url.startswith("https:") else None,
            **options,
        )
