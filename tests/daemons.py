"""PostgreSQL, Redis, nginx and Dovecot, each started afresh on a spare loopback port."""

import imaplib
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import pytest
import redis

from tests.peers import eventually, spare_port

MANUAL = Path(__file__).parent.parent / "docs" / "hosting.md"


def program(name):
    """Debian keeps these servers off an ordinary user's PATH."""
    folders = [
        os.environ["PATH"],
        "/usr/sbin",
        *map(str, Path("/usr/lib/postgresql").glob("*/bin")),
    ]
    if path := shutil.which(name, path=os.pathsep.join(folders)):
        return path
    pytest.skip(f"This test needs {name}, which is not installed.")


def new_database(server_url, template="template1"):
    name = f"site_{uuid.uuid4().hex[:8]}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template.rsplit('/')[-1]}")
    return f"{server_url.rsplit('/', 1)[0]}/{name}"


def certify(folder):
    """Makes a self-signed certificate for this machine, and returns its file and its key's."""
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    details = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    command = [program("openssl"), *request.split(), *details.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"


class Daemon:
    user = None
    stop_signal = signal.SIGTERM

    def __enter__(self):
        self.port = getattr(self, "port", None) or spare_port()
        self.folder = Path(tempfile.mkdtemp(prefix="tiltyard-daemon-"))
        self.command = [str(word) for word in self.prepare()]
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        log = self.folder / "log"
        with log.open("a", encoding="utf-8") as output:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, user=self.user, stdout=output, stderr=output
            )
        eventually(lambda: self.answers() or self.process.poll() is not None)
        assert self.process.poll() is None, log.read_text(encoding="utf-8")

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Postgres(Daemon):
    # PostgreSQL refuses to run as root.
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    # Its "fast" stop, which cuts off whoever is connected.
    stop_signal = signal.SIGINT

    def prepare(self):
        self.url = f"postgres://tiltyard@127.0.0.1:{self.port}/postgres"
        if self.user:
            shutil.chown(self.folder, self.user)
        create = [program("initdb"), "data", "-U", "tiltyard", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(create, cwd=self.folder, user=self.user, check=True, capture_output=True)
        # No test cuts the power, and that is all that fsync guards against.
        options = ["-h", "127.0.0.1", "-p", self.port, "-k", "", "-F", "-N", 200]
        # Tests' rows are never committed, so it would tell the planner that every table is empty.
        options += ["-c", "autovacuum=off"]
        return [program("postgres"), "-D", "data", *options]

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Daemon):
    def prepare(self):
        self.url = f"redis://127.0.0.1:{self.port}/0"
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", self.port, "--save", ""]

    def client(self):
        return redis.from_url(self.url)


class Nginx(Daemon):
    """Runs the manual's configuration, changed only in its ports and its certificate."""

    def __init__(self, port, upstream_ports):
        self.port, self.upstream_ports = port, upstream_ports
        self.url = f"https://localhost:{port}"

    def prepare(self):
        certify(self.folder)
        [config] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
        for printed, used in {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen 80;": f"listen 127.0.0.1:{spare_port()};",
            ":8001 ": f":{self.upstream_ports[0]} ",
            ":8002 ": f":{self.upstream_ports[1]} ",
            "/etc/letsencrypt/live/games.example.org": str(self.folder),
        }.items():
            assert printed in config
            config = config.replace(printed, used)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; events {}"
            f"http {{ access_log off; {scratch} {config} }}",
            encoding="utf-8",
        )
        return [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


class Dovecot(Daemon):
    """One mailbox, in the clear on `port`, and in TLS on `tls_port`."""

    PASSWORD = "p@ss/word"

    def prepare(self):
        command, self.tls_port = program("dovecot"), spare_port()
        self.certificate, key = certify(self.folder)
        self.url = f"imap://play:p%40ss%2Fword@127.0.0.1:{self.port}/INBOX"
        # It refuses to read mail as root.
        own = self.folder.owner(), self.folder.group()
        owner, group = ("nobody", "nogroup") if own[0] == "root" else own
        self.folder.chmod(0o755)
        (home := self.folder / "home").mkdir()
        shutil.chown(home, owner)
        (self.folder / "dovecot.conf").write_text(
            f"""
            protocols = imap
            listen = 127.0.0.1
            base_dir = {self.folder}/run
            state_dir = {self.folder}/state
            log_path = /dev/stderr
            default_login_user = {owner}
            default_internal_user = {owner}
            default_internal_group = {group}
            ssl_cert = <{self.certificate}
            ssl_key = <{key}
            auth_failure_delay = 0
            first_valid_uid = 1
            mail_location = maildir:{home}/mail
            mail_fsync = never
            passdb {{
              driver = static
              args = password={self.PASSWORD} nodelay=y
            }}
            userdb {{
              driver = static
              args = uid={owner} gid={group} home={home}
            }}
            service anvil {{
              chroot =
              unix_listener anvil-auth-penalty {{
                mode = 0
              }}
            }}
            service imap-login {{
              chroot =
              inet_listener imap {{
                port = {self.port}
              }}
              inet_listener imaps {{
                port = {self.tls_port}
              }}
            }}
            """,
            encoding="utf-8",
        )
        return [command, "-F", "-c", self.folder / "dovecot.conf"]

    def client(self):
        client = imaplib.IMAP4("127.0.0.1", self.port, timeout=60)
        client.login("play", self.PASSWORD)
        client.select()
        return client

    def deliver(self, *messages):
        with self.client() as client:
            for message in messages:
                assert client.append("INBOX", None, None, message)[0] == "OK"

    def unread(self):
        with self.client() as client:
            return len(client.search(None, "UNSEEN")[1][0].split())

    def drop_connections(self):
        """Only this server's own, since its configuration names its own sockets."""
        command = [program("doveadm"), "-c", self.folder / "dovecot.conf", "kick", "play"]
        subprocess.run(command, check=True, capture_output=True)
