"""Mail servers that are slow, strict or encrypted."""

import smtplib
import ssl
from contextlib import suppress
from datetime import timedelta

import pytest
import time_machine
from aiosmtpd.smtp import AuthResult
from django.db import OperationalError
from django.utils import timezone

from campaigns.models import Letter
from campaigns.notices import outbox
from campaigns.notices.mail import post_letter, send_due_mail
from campaigns.notices.smtp_refusals import is_final
from config import environment
from tests.daemons import certify
from tests.factories import UserFactory
from tests.pages import client_for, words
from tests.peers import MailServer, eventually


@pytest.fixture
def use(settings, monkeypatch):
    def set_url(url):
        monkeypatch.setenv("TILTYARD_EMAIL_URL", url)
        for name, value in environment.mail().items():
            setattr(settings, name, value)

    return set_url


@pytest.fixture
def owner(db):
    return client_for(UserFactory(is_staff=True, is_superuser=True))


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return certify(tmp_path_factory.mktemp("certificate"))


def send(minutes=0):
    with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
        send_due_mail()


def notice(owner):
    return words(owner.get("/admin/"), ".messagelist")


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        ("RCPT", "554 5.7.1 <odo@example.org>: Relay access denied"),
        ("RCPT", "530 Authentication required"),
        ("DATA", "554 5.7.1 Sender not allowed"),
        ("DATA", "530 5.7.0 Must issue a STARTTLS command first"),
    ],
)
def test_mail_that_our_settings_hold_up_is_kept_and_the_owner_is_told(
    use, owner, cast, caplog, stage, reply
):
    with MailServer() as server:
        use(server.url)
        server.refusals = {"odo@example.org": reply} if stage == "RCPT" else {}
        server.verdict = reply
        post_letter("odo@example.org", "Reset", "A link.")
        send()
        for text in (notice(owner), caplog.text):
            assert (reply in text, "TILTYARD_EMAIL_URL" in text) == (True, True)
        assert "TILTYARD" not in words(client_for(cast.gm).get("/gm/"))
        server.refusals, server.verdict = {}, "250 OK"
        send(minutes=1)
    assert (len(server.to("odo")), notice(owner)) == (1, "")


@pytest.mark.parametrize(
    ("code", "text", "is_dropped"),
    [
        (550, "5.1.1 <relay@example.org>: Recipient address rejected: User unknown", True),
        (550, "<sender.smith@example.org> No such user", True),
        (552, "5.2.2 Mailbox full", True),
        (550, "relay not permitted", False),
        (550, "Sender verify failed", False),
        (550, "5.1.0 <tiltyard@localhost>: Sender address rejected", False),
        (504, "5.5.2 <tiltyard@localhost>: need fully-qualified address", False),
        (550, "5.4.5 Daily sending quota exceeded", False),
        (452, "4.2.2 Mailbox full", False),
    ],
)
def test_only_a_fault_of_the_recipients_own_drops_their_mail(code, text, is_dropped):
    refusal = smtplib.SMTPRecipientsRefused({"odo@example.org": (code, text.encode())})
    assert is_final(refusal) == is_dropped


def test_a_server_gets_the_ten_minutes_that_rfc_5321_allows(db, use, monkeypatch):
    waits, getreply = [], smtplib.SMTP.getreply

    def noting_the_wait(client):
        waits.append(client.sock.gettimeout())
        return getreply(client)

    monkeypatch.setattr(smtplib.SMTP, "getreply", noting_the_wait)
    with MailServer() as server:
        use(server.url)
        post_letter("odo@example.org", "Reset", "A link.")
        send()
    assert min(waits) >= 600


def test_a_letter_is_held_for_as_long_as_a_slow_server_takes(transactional_db, monkeypatch):
    monkeypatch.setattr(outbox, "RENEWAL_SECONDS", 0.01)
    minutes_held = []

    def is_freshly_held():
        # SQLite in memory fails a read that meets a write, where a file would wait.
        with suppress(OperationalError):
            return Letter.objects.get().held_until > timezone.now() + outbox.LEASE * 0.9

    def send_slowly(letter):
        for minute in range(1, 4):
            clock.shift(timedelta(minutes=1))
            eventually(is_freshly_held, seconds=20)
            minutes_held.append(minute)

    with time_machine.travel(timezone.now()) as clock:
        post_letter("odo@example.org", "Reset", "A link.")
        outbox.send_due(Letter, send_slowly)
    assert minutes_held == [1, 2, 3]


@pytest.mark.parametrize("is_trusted", [True, False])
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_encrypted_mail_signs_in_only_to_a_server_that_it_trusts(
    use, owner, certificate, monkeypatch, scheme, is_trusted
):
    logins = []

    def check(server, session, envelope, mechanism, login):
        logins.append((login.password, server.transport.get_extra_info("cipher") is not None))
        return AuthResult(success=True)

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(*certificate)
    encryption = {"tls_context" if scheme == "smtp+tls" else "ssl_context": context}
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
    with MailServer(authenticator=check, auth_require_tls=False, **encryption) as server:
        use(f"{scheme}://me:p%2Fw@127.0.0.1:{server.port}")
        post_letter("odo@example.org", "Reset", "A link.")
        send()
    assert (logins, len(server.messages)) == (([(b"p/w", True)], 1) if is_trusted else ([], 0))
    assert ("certificate verify failed" in notice(owner)) != is_trusted
