"""Installing, the offline page and notifications. Chromium's own push service is stood in for."""

import json

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.browser.test_accessibility import FAULTS, WCAG
from tests.factories import SCENARIO
from tests.peers import eventually
from tests.push_service import PushService, claims_of

PAGE = "/profile/devices/"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"
# Stands in for the browser's own push service, and for a person who allows notifications.
SUBSCRIBING = """(({ endpoint, p256dh, auth }) => {
  const made = { endpoint, toJSON: () => ({ endpoint, keys: { p256dh, auth } }) };
  Object.defineProperty(Notification, "permission", { value: "granted" });
  Notification.requestPermission = async () => "granted";
  PushManager.prototype.getSubscription = async () => (localStorage.signer ? made : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.signer = applicationServerKey;
    return made;
  };
})(%s)"""
# The headless shell has no tray for a notification, and no icon for a badge.
TRAY = """() => {
  self.shown = [];
  self.opened = [];
  navigator.setAppBadge = async (count) => (self.count = count);
  registration.showNotification = async (title, options) => shown.push({ title, ...options });
  clients.openWindow = async (address) => opened.push(address.href);
  WindowClient.prototype.focus = async () => opened.push("its tab");
}"""
TAP = """async () => {
  const tap = new Event("notificationclick");
  tap.notification = { ...shown.at(-1), close() {} };
  await new Promise((waitUntil) => dispatchEvent(Object.assign(tap, { waitUntil })));
  return opened.pop();
}"""
READY = "navigator.serviceWorker.ready.then(({ active }) => active.state === 'activated')"


def test_it_installs_and_offline_shows_nothing_of_anyones(site, open_tab):
    campaign, gm = site.campaign("gm", visibility="private")
    tab = open_tab(gm, "/", service_workers="allow", **PHONE)
    page = tab.page
    eventually(lambda: page.evaluate(READY))
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["scope"]) == ([], f"{site.url}/")
    for icon in manifest["manifest"]["icons"]:
        content = gm.get(icon["url"]).content
        assert icon["sizes"] == f"{int.from_bytes(content[16:20])}x{int.from_bytes(content[20:24])}"

    # A page costs no second request, for the worker.
    assert page.evaluate("navigator.serviceWorker.ready.then((one) => one.updateViaCache)") == "all"
    assert gm.get("/service-worker.js").headers["Cache-Control"] == "private, max-age=86400"

    assert page.goto(campaign).from_service_worker
    page.context.set_offline(True)
    page.reload()
    tab.sees("cannot be reached")
    assert "Picardy" not in page.content()
    assert page.evaluate("Promise.all([caches.keys(), indexedDB.databases()])") == [[], []]
    page.evaluate(AXE_SCRIPT)
    assert page.evaluate(FAULTS, WCAG) == []
    page.context.set_offline(False)
    tab.sees("Picardy")


def test_the_page_says_why_notifications_cannot_work(site, open_tab):
    odo = site.person("odo")
    tab = open_tab(odo, PAGE, user_agent=IPHONE)
    shown = tab.page.locator("[data-when]:visible")
    expect(shown).to_contain_text("Add to Home Screen")
    for script, reason in [
        ("navigator.standalone = true", "are blocked"),
        ("delete window.PushManager", "cannot take notifications"),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "plain http"),
    ]:
        tab.page.evaluate(f"{script}; document.dispatchEvent(new Event('visibilitychange'))")
        expect(shown).to_contain_text(reason)


def test_a_push_goes_from_the_button_to_the_workers_handler_and_a_tap_opens_it(site, open_tab):
    campaign, gm, odo = site.campaign("gm", "odo")
    tab = open_tab(odo, service_workers="allow")
    page, devtools, registered = tab.page, tab.page.context.new_cdp_session(tab.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda update: registered.extend(update["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    with PushService() as service:
        phone = service.subscribe()
        page.add_init_script(SUBSCRIBING % json.dumps(phone.form))
        page.goto(PAGE)
        tab.click("Turn notifications on")
        expect(page.locator("[data-when=on]")).to_be_visible()
        game = gm.start_game(campaign)
        eventually(lambda: len(phone.messages) == 2)
        signer = claims_of(phone.headers[-1]["Authorization"])["k"]
        assert signer == page.evaluate("localStorage.signer")
        tab.click("Turn them off")
        expect(page.get_by_text("Turn notifications on")).to_be_visible()

    [worker], message = page.context.service_workers, phone.messages[-1]
    worker.evaluate(TRAY)
    target = {"origin": site.url, "registrationId": registered[-1]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", target | {"data": json.dumps(message)})
    eventually(lambda: worker.evaluate("shown.length"))
    [shown] = worker.evaluate("shown")
    assert (shown["title"], shown["body"], shown["tag"]) == (SCENARIO.title, message["body"], game)
    assert odo.get(shown["icon"]).headers["Content-Type"] == "image/png"
    assert worker.evaluate("count") == 1
    assert worker.evaluate(TAP) == site.url + game
    page.goto(game)
    assert worker.evaluate(TAP) == "its tab"
