"""Real processes, a real SMTP server and a real Dovecot."""

import re
import subprocess

import pytest

from tests.daemons import Dovecot
from tests.mail.programs import PROGRAMS, part_of, reply
from tests.peers import MailServer, eventually
from tests.site import MANAGE, POSTGRES_URL, Site, all_at_once, one_line, run_command, variables

ADDRESS = "play@example.org"
# Takes a turn at the mailbox when it is told to, so that two processes can start together.
POLL = """
import os, sys
from imapclient import IMAPClient
from django.conf import settings
from campaigns.replies.inbox import Inbox
if {crash}:
    IMAPClient.add_flags = lambda *args, **options: os._exit(9)
print("ready", flush=True)
sys.stdin.readline()
Inbox(settings.INBOX_URL).poll()
"""


@pytest.fixture
def dovecot():
    with Dovecot() as running:
        yield running


@pytest.fixture
def smtp():
    with MailServer() as running:
        yield running


def mailing_site(folder, smtp, **settings):
    mail = {"EMAIL_URL": smtp.url, "MAIL_DELAY": 0, "REPLY_ADDRESS": ADDRESS}
    return Site(folder, "--no-sample", postgres_url=POSTGRES_URL, **mail, **settings)


def mail_with(smtp, name, words):
    """The newest mail to them that has those words, once there is one."""
    return eventually(lambda: [one for one in smtp.to(name) if words in part_of(one)])[-1]


def path_in(mail, start):
    return re.search(rf"/{start}/\S+", part_of(mail))[0]


def invite_guy(site, smtp):
    """The GM is on the site. Guy opens one page, and his browser is then thrown away."""
    campaign, gm = site.campaign("maud")
    gm.move(path_in(mail_with(smtp, gm.name, "has signed up"), "accounts/confirm-email"))
    gm.move(f"{campaign}invitations/send/", addresses="guy@example.org", role="player")
    link, guy = path_in(mail_with(smtp, "guy", "invites you"), "invite"), site.visitor()
    guy.get(link)
    guy.move(link, display_name="Guy")
    return campaign, gm


def pipe(site, raw, **settings):
    environment = variables(site.data_dir, site.settings | settings)
    return subprocess.run([*MANAGE, "receive"], env=environment, input=raw, capture_output=True)


def test_someone_who_is_invited_plays_a_story_and_a_session_from_their_inbox(
    tmp_path, smtp, dovecot
):
    programs = iter([*PROGRAMS] * 3)

    def answer(words, text, name="guy"):
        dovecot.deliver(reply(mail_with(smtp, name, words), text, next(programs)).as_bytes())

    with mailing_site(tmp_path, smtp, INBOX_URL=dovecot.url) as site:
        campaign, gm = invite_guy(site, smtp)
        gm.move("/profile/", mail="each", field="or", design="fess", tincture="vert")
        game, session = gm.start_game(campaign), gm.move(f"{campaign}sessions/new/")
        gm.move(f"{session}phase/", phase="pre_game")

        answer("Who stopped the wheel?", "Perrette finds a key.\nMove: Perrette to The Abbey")
        answer("Prompts to answer", "1. Wolves come down.\nBecause: It is winter.")
        mail_with(smtp, "guy", "posted as #1")
        gm.act(game, "Anselm takes it.", focus="Anselm")
        answer("Anselm takes it.", "Rewrite: Anselm begs for it.")
        answer("To judge", "Target 1", gm.name)
        mail_with(smtp, "guy", "posted as #3")
        gm.act(game, "The wheel turns again.")
        answer("The wheel turns again.", "Roll")
        answer("To roll for", "Roll")
        assert re.search(
            "so #4 is (confirmed|denied)", part_of(mail_with(smtp, "guy", "You rolled. "))
        )
        gm.move(f"{game}close/", epilogue="And there was flour.")
        answer("And there was flour.", "OOC: Thank you!")
        mail_with(smtp, "guy", "Your remark is posted.")
        mail_with(smtp, "guy", "It happens.")

        book = gm.get(f"{game}book.md").text
        assert "Perrette finds a key.\n\n* * *\n\nAnselm begs for it." in book
        assert "Wolves come down." in gm.get(f"{campaign}chronicle.md").text
        archive = gm.get(f"{campaign}archive.json").json()
        assert sum(row["by_mail"] for row in archive["posts"] + archive["arguments"]) == 4
    assert "Traceback" not in site.output(), site.output()


# With `db`, PostgreSQL's run takes it too.
@pytest.mark.usefixtures("db")
def test_a_message_is_taken_once_through_a_pipe_a_crash_two_processes_and_a_restore(
    tmp_path, smtp, dovecot
):
    with mailing_site(tmp_path, smtp) as site:
        campaign, gm = invite_guy(site, smtp)
        game = gm.start_game(campaign)
        mail = mail_with(smtp, "guy", "Who stopped the wheel?")
        remarks = [reply(mail, f"Remark: Number {n}.").as_bytes() for n in range(8)]

        def poller(crash=False):
            process = subprocess.Popen(
                [*MANAGE, "shell", "--verbosity=0", "-c", POLL.format(crash=crash)],
                env=variables(site.data_dir, site.settings | {"INBOX_URL": dovecot.url}),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
            assert process.stdout.readline() == b"ready\n"
            return lambda: (process.communicate(b"\n", timeout=120), process.returncode)[1]

        def posted():
            return sorted(re.findall(r"Number (\d)\.", gm.get(game).text))

        piped = pipe(site, b"From guy@example.org Tue Jan 14 09:12:00 2031\n" + remarks[0])
        assert (piped.returncode, piped.stdout, piped.stderr, posted()) == (0, b"", b"", ["0"])

        dovecot.deliver(*remarks[1:7])
        assert (poller(crash=True)(), posted(), dovecot.unread()) == (9, ["0", "1"], 6)
        assert all_at_once([poller(), poller()]) == [0, 0]
        assert (posted(), dovecot.unread()) == (list("0123456"), 0)
        mail_with(smtp, "guy", "Number 6.")
        eventually(lambda: sum("is posted" in part_of(one) for one in smtp.to("guy")) == 7)

        site.stop()
        assert site.run("backup", tmp_path / "backup").returncode == 0
        assert site.run("restore", tmp_path / "backup", "--force").returncode == 0
        assert [pipe(site, remarks[n]).returncode for n in (6, 7)] == [0, 0]
        site.start()
        assert posted() == list("01234567")


def test_a_mail_server_is_told_to_try_again_until_the_site_is_ready(tmp_path):
    for settings, reason in [({}, "Set TILTYARD_REPLY"), ({"REPLY_ADDRESS": ADDRESS}, "database")]:
        result = run_command(tmp_path, "receive", **settings)
        assert (result.returncode, reason in result.stderr) == (75, True)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"REPLY_ADDRESS": "Play <play@example.org>"}, "a bare address"),
        ({"INBOX_URL": "imaps://me:secret@example.org"}, "needs TILTYARD_REPLY_ADDRESS"),
        ({"INBOX_URL": "imaps://example.org"}, "must name a user"),
    ],
)
def test_a_bad_setting_is_told_in_one_line(tmp_path, settings, advice):
    assert advice in one_line(run_command(tmp_path, "check", **settings))
