"""Against a real Dovecot. tests/server/test_inbox.py has what needs several processes."""

from contextlib import closing

import pytest

from campaigns import limits
from campaigns.models import Received
from campaigns.replies.inbox import Inbox, inbox_trouble
from tests.daemons import Dovecot
from tests.factories import UserFactory
from tests.mail.programs import reply
from tests.pages import client_for, words


@pytest.fixture(scope="module")
def server():
    with Dovecot() as running:
        yield running


@pytest.fixture
def dovecot(server):
    with server.client() as client:
        client.uid("STORE", "1:*", "+FLAGS", "\\Deleted")
        client.expunge()
    return server


@pytest.fixture
def inbox(dovecot):
    with closing(Inbox(dovecot.url)) as inbox:
        yield inbox


@pytest.fixture
def remark(post, cast, game):
    mail = post.last(cast.odo)
    return lambda text: reply(mail, f"Remark: {text}").as_bytes()


def remarks(game):
    return list(game.posts.filter(kind="remark").order_by("pk").values_list("text", flat=True))


def poll_after_its_rest(inbox):
    inbox.resting_until = 0
    inbox.poll()


def test_a_dropped_connection_loses_nothing(dovecot, inbox, remark, game):
    dovecot.deliver(remark("One."))
    inbox.poll()
    dovecot.drop_connections()
    # It has gone once there is something to read: the server's farewell.
    inbox.client.socket().recv(1)
    dovecot.deliver(remark("Two."))
    inbox.poll()
    assert (remarks(game), "cannot be read" in inbox_trouble()) == (["One."], True)
    poll_after_its_rest(inbox)
    assert (remarks(game), inbox_trouble(), dovecot.unread()) == (["One.", "Two."], "", 0)


def test_a_wrong_password_is_told_to_the_owner_and_not_hammered(dovecot, remark, game, caplog):
    dovecot.deliver(remark("One."))
    inbox = Inbox(dovecot.url.replace("word@", "MARKER@"))
    inbox.poll()
    inbox.resting_until += 600
    inbox.poll()
    page = words(client_for(UserFactory(is_staff=True)).get("/admin/"), "body")
    assert "refuses the user or the password in TILTYARD_INBOX_URL" in page
    assert "MARKER" not in page + caplog.text
    assert (inbox.failures, remarks(game), dovecot.unread()) == (1, [], 1)


def test_tls_needs_a_certificate_that_is_trusted(dovecot, remark, game, monkeypatch):
    dovecot.deliver(remark("One."))
    url = dovecot.url.replace("imap:", "imaps:").replace(
        f":{dovecot.port}/", f":{dovecot.tls_port}/"
    )
    with closing(Inbox(url)) as inbox:
        inbox.poll()
        assert (remarks(game), "certificate" in inbox_trouble()) == ([], True)
        monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.certificate))
        poll_after_its_rest(inbox)
    assert remarks(game) == ["One."]


def test_a_huge_or_broken_message_blocks_none_behind_it(dovecot, inbox, remark, game):
    huge = remark("Huge.") + (b"x" * 998 + b"\r\n") * (limits.MAIL_BYTES // 1000 + 1)
    dovecot.deliver(huge, b"Content-Type: message/rfc822\r\n\r\n" * 50, remark("Behind."))
    inbox.poll()
    outcomes = list(Received.objects.order_by("pk").values_list("outcome", "detail"))
    assert outcomes == [("refused", "too-large"), ("unreadable", ""), ("posted", "add_remark")]
    assert (remarks(game), dovecot.unread()) == (["Behind."], 0)


def test_a_message_that_the_server_cannot_read_blocks_none_behind_it(dovecot, inbox, remark, game):
    dovecot.deliver(remark("Lost."))
    [file] = dovecot.folder.glob("home/mail/[cn]*/*")
    file.chmod(0)
    dovecot.deliver(remark("Behind."))
    inbox.poll()
    poll_after_its_rest(inbox)
    assert remarks(game) == ["Behind."]
