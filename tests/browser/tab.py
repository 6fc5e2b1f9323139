import os
import shutil
from copy import copy
from itertools import zip_longest
from pathlib import Path

from playwright.sync_api import expect

from tests.factories import PASSWORD

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

# Everything in a live page, less the wording of times.
SLOTS = """() => [...document.querySelectorAll("[data-part], [data-own]")].map((slot) => {
  const copy = slot.cloneNode(true);
  copy.querySelectorAll("time").forEach((time) => time.remove());
  return `${slot.id}: ${copy.textContent.replace(/\\s+/g, " ").trim()}`;
})"""
# Marks a page that awaits an answer, or has been told to leave. htmx's own mark goes with its form.
MARK_BUSY = """{
  const awaited = new Set();
  const mark = () => document.documentElement.toggleAttribute("data-busy", awaited.size > 0);
  addEventListener("pageshow", ({ persisted }) => persisted && (awaited.clear(), mark()));
  addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
    awaited.add(xhr);
    mark();
    xhr.addEventListener("loadend", () => {
      if (!xhr.getResponseHeader("HX-Redirect")) awaited.delete(xhr);
      mark();
    });
  });
}"""
PATIENCE_MS = 45_000


def find_chromium(playwright):
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = [os.environ.get("CHROMIUM"), *map(shutil.which, names)]
    found.append(playwright.chromium.executable_path)
    return next((path for path in found if path and Path(path).exists()), None)


class Tab:
    """One person's browser, on a connection that a test can cut."""

    def __init__(self, browser, site, person, **options):
        # `page.route` cannot see a request that a service worker makes.
        options.setdefault("service_workers", "block")
        context = browser.new_context(base_url=site.url, **options)
        cookies = person.http.cookies.items() if person else ()
        context.add_cookies(
            [{"name": name, "value": value, "url": site.url} for name, value in cookies]
        )
        context.add_init_script(MARK_BUSY)
        self.errors = []
        self._open_page(context)

    def _open_page(self, context):
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)
        self.sheet = self.page.locator("#sheet")

    def another(self, path):
        """A second tab of the same browser."""
        other = copy(self)
        other._open_page(self.page.context)
        other.page.goto(path)
        return other

    def _note(self, message):
        # Refusals and cut connections are logged by the browser itself, and are no fault.
        expected = ("Failed to load resource", "WebSocket connection", "htmx:")
        if message.type == "error" and not message.text.startswith(expected):
            self.errors.append(message.text)

    def settle(self):
        """Waits for each answer, and for the scripts of any page that one leads to."""
        self.page.locator("html:not([data-busy])").wait_for(state="attached")
        self.page.wait_for_load_state()

    def control(self, name, within="main"):
        controls = self.page.locator(within).locator("a, button, summary, label")
        return controls.filter(has_text=name, visible=True).last

    def click(self, name, within="main"):
        """A test that holds back the answer clicks the `control` itself."""
        self.control(name, within).click()
        self.settle()

    def send_sheet(self, **fields):
        for name, text in fields.items():
            self.sheet.locator(f"[name={name}]:not(button)").fill(text)
        self.sheet.locator("button.primary").click()
        self.settle()
        expect(self.sheet).to_be_hidden()

    def sign_up(self, name):
        self.page.fill("[name=username]", name)
        self.page.fill("[name=email]", f"{name}@example.org")
        self.page.fill("[name=password1]", PASSWORD)
        self.page.fill("[name=password2]", PASSWORD)
        self.click("Sign up")

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text)

    def is_live(self):
        expect(self.page.locator("#live-state")).to_have_text("Live")

    def go_offline(self):
        self.page.context.set_offline(True)
        expect(self.page.locator("#live-state")).to_have_text("Offline")

    def go_online(self):
        self.page.context.set_offline(False)
        self.is_live()

    def assert_equals_a_fresh_load(self):
        fresh = self.page.context.new_page()
        fresh.goto(self.page.url)
        expected = fresh.evaluate(SLOTS)
        fresh.close()
        for _ in range(PATIENCE_MS // 200):
            if self.page.evaluate(SLOTS) == expected:
                break
            self.page.wait_for_timeout(200)
        for kept, loaded in zip_longest(self.page.evaluate(SLOTS), expected):
            assert kept == loaded
