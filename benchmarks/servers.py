"""Starting the servers that are measured, each on a spare loopback port."""

import os
import socket
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import cycle
from pathlib import Path
from shutil import which
from typing import NamedTuple

import httpx

from benchmarks.stories import PASSWORD, PLAYERS

ROOT = Path(__file__).parent.parent
START_SECONDS = 60


class Server(NamedTuple):
    port: int
    pid: int

    def client(self) -> httpx.Client:
        return httpx.Client(base_url=f"http://127.0.0.1:{self.port}", timeout=120, trust_env=False)

    def memory(self) -> int:
        """Resident bytes, as Linux reports them."""
        return self._bytes_of("VmRSS")

    def peak_memory(self) -> int:
        return self._bytes_of("VmHWM")

    def _bytes_of(self, measure: str) -> int:
        status = Path(f"/proc/{self.pid}/status").read_text(encoding="utf-8")
        return int(status.partition(f"{measure}:")[2].split()[0]) * 1024

    def work(self) -> float:
        """Seconds of processor time so far, by the clock that `clock_getcpuclockid` would name."""
        return time.clock_gettime(~self.pid << 3 | 2)


@contextmanager
def _serving(root: Path, *command: str, **variables: str) -> Iterator[Server]:
    """The command's last argument is to be the port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = subprocess.Popen(
        [*command, str(port)], cwd=root, env=os.environ | variables, stdout=subprocess.DEVNULL
    )
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _answers(port):
            if process.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"This did not start: {' '.join(command)}")
            time.sleep(0.05)
        yield Server(port, process.pid)
    finally:
        process.kill()
        process.wait()


def _answers(port: int) -> bool:
    try:
        httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False, timeout=START_SECONDS)
    except httpx.TransportError:
        return False
    return True


def tiltyard(root: Path = ROOT, /, **variables: str) -> AbstractContextManager[Server]:
    return _serving(
        root, sys.executable, "manage.py", "serve", "--no-sample", "--port", **variables
    )


def baseline(name: str, **variables: str) -> AbstractContextManager[Server]:
    daphne = sys.executable, "-m", "daphne", "--verbosity=0"
    return _serving(ROOT, *daphne, f"benchmarks.baselines:{name}", "--port", **variables)


def socket_io() -> AbstractContextManager[Server]:
    return _serving(ROOT, "node", "benchmarks/socket_io.js")


def has_socket_io() -> bool:
    find = ["node", "-e", "require('socket.io')"]
    return bool(which("node")) and not subprocess.run(find, capture_output=True).returncode


class Players:
    """Two who are signed in, and who take turns, as the rules demand."""

    def __init__(self, server: Server, names: tuple[str, str] = PLAYERS) -> None:
        clients = {name: server.client() for name in names}
        for name, client in clients.items():
            client.get("/accounts/login/")
            _post(client, "/accounts/login/", login=name, password=PASSWORD)
        self.reader, self._clients = clients[names[0]], list(clients.values())
        self._turns: dict[str, Iterator[httpx.Client]] = defaultdict(
            lambda: cycle(clients.values())
        )

    def act(self, game: str, text: str) -> None:
        _post(next(self._turns[game]), f"{game}actions/", text=text, focus="Anselm")


def _post(client: httpx.Client, path: str, **fields: str) -> None:
    answer = client.post(path, data=fields, headers={"X-CSRFToken": client.cookies["csrftoken"]})
    if answer.status_code != httpx.codes.FOUND:
        raise RuntimeError(f"{path} answered {answer.status_code}")
