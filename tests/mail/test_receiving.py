"""E6 to E8."""

import re
from datetime import timedelta
from unittest.mock import patch

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.db import OperationalError
from django.utils import timezone

from campaigns import limits
from campaigns.models import MailThread, Memo, Received, ReplyToken, User
from campaigns.services.accounts import choose_mail, delete_account
from campaigns.services.addresses import ask_for_address, confirm_address
from campaigns.services.pruning import prune
from tests.factories import UserFactory
from tests.mail.programs import envelope, part_of, reply
from tests.matrix.moves import act, story, veto
from tests.pages import client_for, words

TEXT = "Perrette sings."


@pytest.fixture
def mail(post, cast, game):
    return post.last(cast.odo)


def outcomes():
    return list(Received.objects.order_by("pk").values_list("outcome", flat=True))


def bounce_of(mail, action="failed"):
    return (
        (
            "From: MAILER-DAEMON@example.org\nTo: play@example.org\n"
            f"Message-ID: <{Received.objects.count()}@example.org>\n"
            'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
            "--b\n\nIt could not be delivered.\n--b\nContent-Type: message/delivery-status\n\n"
            "Reporting-MTA: dns; example.org\n\n"
            f"Final-Recipient: rfc822; {mail['To']}\nAction: {action}\nStatus: 5.1.1\n\n"
            "--b\nContent-Type: message/rfc822\n\n"
        ).encode()
        + mail.as_bytes()
        + b"\n--b--\n"
    )


def test_with_no_reply_address_no_mail_invites_a_reply(post, cast, game, settings):
    settings.REPLY_ADDRESS = ""
    for mail in (post.last(cast.odo), post.last(cast.aude)):
        assert mail["Reply-To"] is None
        assert not re.search("(?i)reply|tyr[a-z2-7]{26}", part_of(mail))
    assert not ReplyToken.objects.exists()


def test_mail_to_an_unconfirmed_address_invites_none(post, cast, game):
    EmailAddress.objects.update(verified=False)
    assert post.last(cast.odo)["Reply-To"] is None
    assert "To play by mail, confirm your address" in post.text(cast.odo)


@pytest.mark.parametrize("parts", [["plain"], ["html"]])
def test_the_token_is_found_in_the_body_when_the_address_has_lost_it(post, cast, game, parts):
    post.answer(cast.odo, TEXT, parts=parts, To="play@example.org", From="Odo <ODO@Example.org>")
    assert story(game) == [TEXT]


@pytest.mark.parametrize(
    ("headers", "reason"),
    [
        ({"From": "otto@example.org"}, "It came from otto@example.org"),
        ({"From": '"odo@example.org" <otto@example.org>'}, "It came from otto@example.org"),
        ({"From": "odo@example.org, otto@example.org"}, "no single address"),
        ({"Authentication_Results": "mx.example.org; spf=pass; dmarc=fail (p=none)"}, "DMARC"),
    ],
)
def test_a_doubtful_sender_is_never_answered_and_the_account_is_told(
    post, cast, game, headers, reason
):
    answer = post.answer(cast.odo, TEXT, **headers)
    assert (reason in answer, TEXT in answer) == (True, True)
    assert (story(game), post.to(cast.outsider), outcomes()) == ([], [], ["untrusted"])


def test_a_pass_that_the_sender_made_up_does_not_hide_a_failure(mail, game, receive):
    results = (
        b"Authentication-Results: mx; dmarc=fail\r\nAuthentication-Results: mx; dmarc=pass\r\n"
    )
    receive(results + reply(mail, TEXT).as_bytes())
    assert outcomes() == ["untrusted"]


def test_tokens_end_from_the_profile_with_a_new_address_and_with_age(post, cast, game, mail):
    assert client_for(cast.odo).post("/profile/mail/end-codes/").status_code == 302
    assert post.answer(cast.odo, TEXT) == ""
    act(game, cast.aude, "One.")
    post.to(cast.odo)
    for address in ("new@example.org", "odo@example.org"):
        confirm_address(ask_for_address(actor=cast.odo, email=address))
    assert post.answer(cast.odo, TEXT) == ""
    act(game, cast.host, "Two.")
    post.to(cast.odo)
    with time_machine.travel(timezone.now() + timedelta(days=limits.REPLY_DAYS + 1)):
        assert post.answer(cast.odo, TEXT) == ""
        prune()
    assert (story(game), outcomes()) == (["One.", "Two."], ["no-token"])
    assert not ReplyToken.objects.exists()


@pytest.mark.parametrize("headers", [{}, {"Message_ID": ""}])
def test_a_message_is_played_and_answered_once(post, cast, game, mail, receive, headers):
    raw = reply(mail, "Remark: Hello.", **headers).as_bytes()
    for hop in (b"", b"Received: from elsewhere\r\n"):
        receive(hop + raw)
    assert (game.posts.count(), len(post.to(cast.odo))) == (3, 2)
    receive(reply(mail, "Remark: Goodbye.", **headers))
    assert game.posts.count() == 4


def test_a_database_that_fails_leaves_nothing_half_done(mail, game, receive):
    message = reply(mail, TEXT).as_bytes()
    failing = patch("campaigns.services.replying.leave_memo", side_effect=OperationalError)
    with failing, pytest.raises(OperationalError):
        receive(message)
    assert (story(game), outcomes()) == ([], [])
    receive(message)
    assert story(game) == [TEXT]


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied (vacation)"},
        {"Precedence": "bulk"},
        {"X_Autoreply": "yes"},
        {"Return_Path": "<>"},
    ],
)
def test_a_machine_makes_no_move_and_gets_no_answer(post, cast, game, headers):
    assert post.answer(cast.odo, "Perrette is out of the office.", **headers) == ""
    assert (story(game), outcomes()) == ([], ["automatic"])


def test_our_own_mail_is_ignored_and_a_person_may_say_that_they_are_one(post, cast, mail, receive):
    receive(mail)
    post.answer(cast.odo, TEXT, Auto_Submitted="no")
    assert outcomes() == ["automatic", "posted"]
    assert post.last(cast.odo)["Auto-Submitted"] == "auto-replied"


def test_a_machine_that_hides_it_is_not_answered_for_ever(post, cast, game, monkeypatch):
    monkeypatch.setattr(limits, "REFUSALS_AN_HOUR", 2)
    assert [bool(post.answer(cast.odo, "Away.")) for _ in range(3)] == [True, True, False]


def test_someone_who_takes_no_mail_still_learns_what_happened(post, cast, game, mail):
    choose_mail(actor=cast.odo, mail="none")
    assert "is posted" in post.answer(cast.odo, TEXT)


def test_a_veto_overtakes_a_receipt(post, cast, game, mail, receive):
    receive(reply(mail, "Perrette says MARKER."))
    veto(game.actions.get(), cast.host)
    assert "MARKER" not in post.text(cast.odo)


def test_an_address_that_keeps_bouncing_is_paused_until_its_owner_says(
    post, cast, game, mail, receive
):
    for action in ("failed", "delayed", "failed"):
        receive(bounce_of(mail, action))
    assert not User.objects.get(pk=cast.odo.pk).mail_paused
    receive(bounce_of(mail))
    act(game, cast.aude, "Meanwhile.")
    assert (len(post.to(cast.odo)), outcomes()[-1]) == (1, "bounce")
    odo = client_for(cast.odo)
    assert all("keeps bouncing" in words(odo.get(path)) for path in ("/", "/profile/"))
    odo.post("/profile/mail/resume/")
    assert "Meanwhile." in post.text(cast.odo)
    assert "keeps bouncing" not in words(odo.get("/"))


def test_a_bounce_without_our_secrets_pauses_nobody(post, cast, mail, receive):
    made_up = envelope(mail, To="odo@example.org")
    for _ in range(3):
        receive(bounce_of(made_up))
    assert not User.objects.filter(mail_paused=True).exists()


def test_an_attachment_is_ignored_and_the_sender_is_told(post, cast, game, mail, receive):
    message = reply(mail, TEXT)
    message.add_attachment("MARKER", filename="notes.txt")
    receive(message)
    assert (story(game), "Attachments are ignored" in post.text(cast.odo)) == ([TEXT], True)


def test_a_message_past_the_limit_comes_back(post, cast, game, mail, receive):
    message = reply(mail, TEXT).as_bytes()
    receive(message.ljust(limits.MAIL_BYTES + 1, b"x"))
    assert ("at most 10 MB" in post.text(cast.odo), TEXT in post.text(cast.odo)) == (True, True)
    assert story(game) == []


@pytest.mark.parametrize("charset", ["utf-8", "no-such-thing", "hex"])
def test_text_that_does_not_fit_its_charset_is_not_guessed_at(
    post, cast, game, mail, receive, charset
):
    headers = envelope(mail).as_bytes().rstrip()
    receive(
        headers
        + f"\r\nContent-Type: text/plain; charset={charset}\r\n\r\nAnselm's café".encode("cp1252")
    )
    assert (story(game), "Unicode (UTF-8)" in post.text(cast.odo)) == ([], True)


def test_html_that_python_cannot_parse_is_still_answered(post, cast, game, mail, receive):
    (message := envelope(mail)).set_content(f"Perrette &#{'9' * 5000};", subtype="html")
    receive(message)
    assert (story(game), "was not posted" in post.text(cast.odo)) == ([], True)


def test_what_cannot_be_read_is_recorded_and_passed_over(post, receive):
    nested = "".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(999))
    for raw in (b"", bytes(range(256)) * 9, b"From: \xff\x00<@\n\n", nested.encode()):
        receive(raw)
    assert (set(outcomes()), post.outbox) == ({"no-token", "unreadable"}, [])


def test_the_owner_sees_what_became_of_each_message_and_none_of_its_text(post, cast, game):
    post.answer(cast.odo, "Perrette says MARKER.")
    post.answer(cast.odo, "Perrette says MARKER again.")
    owner = client_for(UserFactory(is_staff=True, is_superuser=True))
    page = owner.get("/admin/campaigns/received/")
    assert words(page, ".field-sender") == "odo@example.org odo@example.org"
    assert words(page, ".field-outcome, .field-detail") == "Refused twice-running Posted add_action"
    assert "MARKER" not in page.text


def test_a_deleted_account_leaves_nothing_of_its_mail(post, cast, game, mail, receive):
    receive(reply(mail, "Unposted."))
    (stray := envelope(mail, To="play@example.org")).set_content("Hello?")
    receive(stray)
    odo = cast.odo.pk
    delete_account(cast.odo, actor=cast.odo)
    assert [one for one in (MailThread, Memo, ReplyToken) if one.objects.filter(user=odo)] == []
    assert list(Received.objects.values_list("sender", flat=True)) == [""]
