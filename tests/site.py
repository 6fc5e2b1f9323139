"""A real `tiltyard serve` on a spare loopback port, and people who use it as a script would."""

import os
import re
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from threading import Barrier

import httpx
from websockets.sync.client import connect

from tests.factories import PASSWORD, SCENARIO

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


def run_command(data_dir, *arguments, **settings):
    environment = os.environ | {"TILTYARD_DATA_DIR": str(data_dir)} | settings
    return subprocess.run(
        [*MANAGE, *arguments], env=environment, capture_output=True, text=True, timeout=120
    )


def all_at_once(calls):
    start = Barrier(len(calls))

    def run(call):
        start.wait(timeout=30)
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


class Site:
    def __init__(self, directory, *arguments, port=0):
        self.data_dir = directory / "data"
        self.log = directory / "serve.log"
        self.arguments = arguments
        self.port = port

    def __enter__(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*MANAGE, "serve", "--port", str(self.port), *self.arguments],
                env=os.environ | {"TILTYARD_DATA_DIR": str(self.data_dir)},
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        deadline = time.monotonic() + 90
        while not (found := re.search(r"running at (http://127.0.0.1:(\d+))/", self.output())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError(f"The site did not start:\n{self.output()}")
            time.sleep(0.05)
        self.url, self.port = found[1], int(found[2])
        return self

    def __exit__(self, *error):
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.process.kill()

    def output(self):
        return self.log.read_text()

    def shell(self, code):
        """Runs code in another process on the same data, as a management command would."""
        result = run_command(self.data_dir, "shell", "--verbosity=0", "-c", code)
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
            verify=False,
            limits=httpx.Limits(max_keepalive_connections=0),
        )
        self.get = self.http.get

    def post(self, path, **data):
        token = self.http.cookies.get("csrftoken", "")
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

    def socket(self, path, since=0, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            f"{self.site.url.replace('http', 'ws')}/ws{path}?since={since}",
            origin=origin or self.site.url,
            additional_headers={"Cookie": cookies},
            proxy=None,
        )
