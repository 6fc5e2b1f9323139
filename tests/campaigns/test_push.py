import time
from datetime import timedelta
from unittest.mock import Mock

import pytest
import time_machine
from django.core import mail
from django.utils import timezone
from django.utils.http import http_date

from campaigns import limits
from campaigns.models import Campaign, Device, PushKey, User
from campaigns.notices.mail import send_due_mail
from campaigns.notices.outbox import send_due
from campaigns.push import delivery
from campaigns.push.subscriptions import service_of
from campaigns.push.telling import tell, wake_devices
from campaigns.services.accounts import choose_mail, delete_account
from campaigns.services.members import remove_member
from config.settings import PUSH_SERVICES
from matrix.services.bookmarks import mark_shown
from matrix.services.hosting import prompt_players
from tests.advancement.moves import Evening
from tests.factories import PASSWORD, KnightFactory, UserFactory, confirm_addresses
from tests.joust.moves import deal, friendly
from tests.mail.post import Post
from tests.matrix.moves import act, veto
from tests.pages import client_for, refused, soup, words
from tests.push_service import PushService, claims_of

PAGE = "/profile/devices/"
PROMPTS = "5 prompts to answer with an argument"


@pytest.fixture
def later(monkeypatch):
    """Does what the push loop would, now and again once that many seconds have passed."""
    # It would end the test's transaction.
    monkeypatch.setattr(delivery, "close_old_connections", lambda: None)
    with time_machine.travel(timezone.now(), tick=False) as clock:

        def run(seconds=4):
            for step in (0, seconds):
                clock.shift(step)
                wake_devices()
                while send_due(Device, tell):
                    pass

        yield run


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture
def turn_on(service, later):
    def for_(user):
        phone = service.subscribe()
        phone.client = client_for(user)
        assert phone.client.post(PAGE, phone.form).status_code == 302
        later(0)
        assert phone.heard() == ["You will hear when you are needed."]
        return phone

    return for_


@pytest.fixture
def phone(cast, turn_on):
    return turn_on(cast.odo)


def test_a_card_is_pushed_once_signed_and_lives_no_longer_than_its_clock(cast, phone, later):
    cast.campaign.name = "🐎" * 100
    cast.campaign.save()
    knight = KnightFactory(campaign=cast.campaign, rider=cast.odo, name="🛡" * 100)
    joust = deal(cast, friendly(cast, knight, clock=60), "AH KH QH 2H")
    later(), later()
    path, body = joust.get_absolute_url(), f"A card to play in pass 1\n{cast.campaign}"
    assert phone.messages == [
        {"title": str(joust), "body": body, "url": path, "page": path, "waiting": 1}
    ]
    headers = phone.headers[-1]
    assert (headers["TTL"], headers["Content-Encoding"]) == ("56", "aes128gcm")
    claims = claims_of(headers["Authorization"])
    assert claims["k"] == soup(phone.client.get(PAGE)).select_one("[data-key]")["data-key"]
    assert phone.endpoint.startswith(f"{claims['aud']}/one/")
    assert claims["sub"] == "mailto:tiltyard@localhost"
    assert 0 < claims["exp"] - time.time() < 24 * 60 * 60


def test_a_story_is_pushed_once_until_it_is_read_and_is_never_quoted(cast, game, turn_on, later):
    mark_shown(game, actor=cast.odo, shown=[(1, 1)])
    Evening(cast)
    phone, laptop = turn_on(cast.odo), turn_on(cast.odo)
    veto(act(game, cast.aude, "MARKER"), cast.host)
    later()
    assert "MARKER" not in str(phone.messages)
    assert phone.heard() == laptop.heard() == ["2 unread posts"]
    act(game, cast.host)
    later()
    assert phone.heard() == []
    game.refresh_from_db()
    mark_shown(game, actor=cast.odo, shown=[(1, game.post_count)])
    prompt = prompt_players(game, actor=cast.host, addressee=cast.odo, text="MARKER")
    later()
    [message] = phone.messages
    assert message["body"] == "The host asks you: what happens next?\n1 unread post\nPicardy"
    assert message["url"] == prompt.get_absolute_url()
    assert phone.headers[-1]["Topic"] == phone.headers[-2]["Topic"] != phone.headers[0]["Topic"]


def test_nothing_is_pushed_that_is_on_screen_done_or_no_longer_theirs(cast, game, turn_on, later):
    phone = turn_on(cast.odo)
    evening = Evening(cast)
    later(1)
    phone.client.get(evening.path)
    mark_shown(game, actor=cast.odo, shown=[(1, 1)])
    act(game, cast.aude)
    later(1)
    phone.client.post("/waiting/", {"showing": game.get_absolute_url()})
    done = evening.judge(evening.argue(cast.odo))
    later(1)
    evening.strike(done)
    phone.client.get(evening.path)
    later()
    assert phone.heard() == []

    evening.judge(evening.argue(cast.odo))
    hidden_tab = phone.client.post("/waiting/", {"showing": ""})
    assert evening.path in hidden_tab.json()["pages"]
    later()
    assert phone.heard() == ["1 argument to roll for"]

    Evening(cast)
    later(1)
    remove_member(cast.membership(cast.odo), actor=cast.gm)
    later()
    assert phone.heard() == []


@pytest.mark.parametrize("is_mail_first", [True, False])
def test_push_and_mail_do_not_silence_each_other(cast, phone, later, settings, is_mail_first):
    settings.MAIL_DELAY = timedelta()
    Evening(cast)
    for send in [later, send_due_mail][:: -1 if is_mail_first else 1]:
        send()
    assert phone.heard() == [PROMPTS]
    assert [cast.odo.email] in [message.to for message in mail.outbox]


@pytest.mark.parametrize("choice", ["each", "needed"])
@pytest.mark.parametrize("is_mail_first", [True, False])
def test_someone_who_plays_by_mail_gets_both_for_each_turn(
    cast, game, phone, later, settings, choice, is_mail_first
):
    settings.MAIL_DELAY, settings.REPLY_ADDRESS = timedelta(), "play@example.org"
    confirm_addresses(cast.odo)
    choose_mail(actor=cast.odo, mail=choice)
    post = Post(mail.outbox)
    for turn in range(2):
        act(game, cast.aude, f"Turn {turn}.")
        for send in [later, lambda: post.to(cast.odo)][:: -1 if is_mail_first else 1]:
            send()
        assert (len(phone.heard()), f"Turn {turn}." in post.text(cast.odo)) == (1, True)
        assert "is posted" in post.answer(cast.odo, f"Perrette takes turn {turn}.")


def test_a_campaign_with_no_device_is_marked_only_once(cast, turn_on, later):
    turn_on(cast.outsider)
    Evening(cast)
    later()
    assert Campaign.objects.get().stirred_for_push


def test_a_service_that_is_busy_or_down_is_tried_later_with_what_still_waits(cast, phone, later):
    for mishap, seconds in [
        (lambda: (429, {"Retry-After": "120"}), 120),
        (lambda: (429, {"Retry-After": http_date(time.time() + 300)}), 300),
        (lambda: (429, {"Retry-After": "soon"}), 60),
        (lambda: (503, {}), 2),
    ]:
        Evening(cast)
        later(0)
        phone.mishaps.append(mishap())
        later()
        assert "Its push service" in words(phone.client.get(PAGE), ".rows")
        overtaken = Evening(cast)
        later(seconds - 6 if seconds > 6 else 1)
        overtaken.move_to("closed")
        assert phone.heard() == []
        later(6)
        assert phone.heard() == [PROMPTS]
        assert "Its push service" not in words(phone.client.get(PAGE), ".rows")


def test_gone_drops_a_device_and_a_refusal_or_a_redirect_drops_the_message(
    cast, service, turn_on, later
):
    elsewhere = service.subscribe()
    phones = {status: turn_on(cast.odo) for status in (404, 410, 403, 307)}
    for status, phone in phones.items():
        phone.mishaps.append((status, {"Location": elsewhere.endpoint}))
    Evening(cast)
    later(), later(3600)
    assert [len(phone.headers) for phone in phones.values()] == [2] * 4
    assert elsewhere.headers == []
    assert [one.trouble[-4:] for one in Device.objects.order_by("pk")] == ["403.", "307."]


def test_only_the_browsers_own_services_are_allowed(settings):
    """Only text is judged here: nothing is stored or sent."""
    settings.PUSH_SERVICES = PUSH_SERVICES
    for endpoint, name in {
        "https://fcm.googleapis.com/fcm/send/a-B_c:APA91b": "Google",
        "https://jmt17.google.com/fcm/send/abc": "Google",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA=": "Mozilla",
        "https://web.push.apple.com/QGx": "Apple",
        f"https://wns2-par02p.notify.windows.com/w/?token=a%2b{'x' * 600}": "Microsoft",
    }.items():
        assert service_of(endpoint) == name
    for endpoint in [
        *("", "https://localhost/a", "http://127.0.0.1:1/one/a", "https://push.invalid/a"),
        *("http://fcm.googleapis.com/a", "https://fcm.googleapis.com:8443/a"),
        *("https://fcm.googleapis.com.invalid/a", "https://fcm.googleapis.com@push.invalid/a"),
        *("https://fcm.googleapis.com\\@push.invalid/a", "https://push.invalid/.push.apple.com/a"),
        *("https://push.invalid#.push.apple.com/a", "https://notpush.apple.com/a"),
        *("https://fcm.googleapis.com/a\n", "https://fcm.googleapis.com/é"),
    ]:
        with refused("only through"):
            service_of(endpoint)


def test_the_list_is_checked_again_as_a_message_is_sent(cast, phone, later, settings, monkeypatch):
    settings.PUSH_SERVICES = PUSH_SERVICES
    monkeypatch.setattr(delivery, "_client", client := Mock())
    Evening(cast)
    later()
    assert (client.call_count, Device.objects.count()) == (0, 0)


def test_bad_subscriptions_are_refused_and_a_browser_has_one_device(cast, service, monkeypatch):
    client, form = client_for(cast.odo), service.subscribe().form
    for wrong, reason in [
        ({"endpoint": "https://push.invalid/a"}, "only through"),
        ({"endpoint": form["endpoint"] + "a" * 2000}, "at most 2,000"),
        ({"p256dh": "B" + "A" * 86}, "not the keys"),
        ({"auth": "short"}, "not the keys"),
    ]:
        page = client.post(PAGE, form | wrong)
        assert (page.status_code, reason in words(page)) == (400, True)
    monkeypatch.setattr(limits, "DEVICES", 1)
    client_for(cast.aude).post(PAGE, form)
    for again in (form, form, service.subscribe().form):
        assert client.post(PAGE, again).status_code == 302
        assert Device.objects.get().user == cast.odo
    assert client_for(cast.odo).post(PAGE, form).status_code == 409


def sign_in_after_expiry(client, name):
    del client.cookies["sessionid"]
    assert client.post("/accounts/login/", {"login": name, "password": PASSWORD}).status_code == 302


def test_a_device_ends_with_its_owners_hold_on_it(cast, turn_on, later):
    names = ["kept", "signed out", "signed in and out", "lent", "removed"]
    phones = {name: turn_on(cast.odo) for name in names}
    others = {name: cast.member(name) for name in ("password", "inactive", "deleted")}
    phones |= {name: turn_on(user) for name, user in others.items()}
    Evening(cast)
    later(1)
    sign_in_after_expiry(phones["kept"].client, "odo")
    sign_in_after_expiry(phones["signed in and out"].client, "odo")
    sign_in_after_expiry(phones["lent"].client, "aude")
    for name in ("signed out", "signed in and out"):
        phones[name].client.post("/accounts/logout/")
    removed = Device.objects.get(endpoint=phones["removed"].endpoint)
    phones["kept"].client.post(f"{PAGE}{removed.pk}/remove/")
    others["password"].set_password("something-else-again")
    others["password"].save()
    assert words(client_for(others["password"]).get(PAGE), ".rows") == ""
    User.objects.filter(username="inactive").update(is_active=False)
    delete_account(others["deleted"], actor=others["deleted"])
    later()
    assert [name for name, phone in phones.items() if phone.heard()] == ["kept"]
    assert Device.objects.get().endpoint == phones["kept"].endpoint


def test_the_owner_sees_and_removes_devices_but_not_their_secrets(cast, phone):
    owner = client_for(UserFactory(is_staff=True, is_superuser=True))
    device, listing = Device.objects.get(), "/admin/campaigns/device/"
    for path in (listing, f"{listing}{device.pk}/change/"):
        page = owner.get(path).text
        hidden = (device.endpoint, device.auth, device.token, PushKey.current().secret)
        assert "A phone" in page
        assert [secret for secret in hidden if secret in page] == []
    owner.post(f"{listing}{device.pk}/delete/", {"post": "yes"})
    assert not Device.objects.exists()
