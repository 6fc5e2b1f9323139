"""`make screenshots`: the manual's pictures, taken of the sample campaign."""

import os
import re
import sys
import tempfile
from pathlib import Path

import django
from playwright.sync_api import expect, sync_playwright

IMAGES = Path(__file__).parents[2] / "docs" / "images"
TO_THE_TOP = "one => scrollBy(0, one.getBoundingClientRect().top - 12)"
NICKNAMES = ["Marmalade", "Wat", "nine lives", "Perrette", "Old Tom"]
SAMPLE = "/c/picardy-1370/"


def take_all(site, browser):
    gm, player = site.person("gm"), site.person("player")
    for person in (gm, player):
        # Following it through uses up the welcome.
        person.get(person.move(f"{SAMPLE}join/"))
    site.shell(
        f"User.objects.filter(username='{gm.name}').update(display_name='Mahaut');"
        f"User.objects.filter(username='{player.name}').update(display_name='Gilles');"
        f"Membership.objects.filter(user__username='{gm.name}').update(role='gm')"
    )

    def take(name, person, path, at, **options):
        tab = Tab(browser, site, person, reduced_motion="reduce", **options)
        tab.page.goto(path)
        if tab.page.locator("#live").count():
            tab.is_live()
        if unwanted := tab.page.get_by_text(re.compile("^(Mark all read|Previously)$")).all():
            unwanted[0].click()
            tab.settle()
            tab.page.locator("#toast").evaluate("toast => toast.remove()")
            tab.page.evaluate("document.activeElement.blur()")
            tab.page.mouse.move(0, 0)
        expect(tab.page.locator("[data-shown-until]")).to_be_hidden(timeout=PATIENCE_MS)
        if at:
            tab.page.locator(at).evaluate(TO_THE_TOP)
        tab.page.screenshot(path=IMAGES / f"{name}.png")

    take("thread", player, "/games/1/?at=3", "#post-3", viewport={"width": 1240, "height": 612})
    take("arguments", gm, "/sessions/2/", "", viewport={"width": 1240, "height": 800})
    hugh = player.get(f"{SAMPLE}world/?q=Aldry")
    hugh = soup(hugh).find("a", string=re.compile("Sir Hugh Aldry"))["href"]
    take("world", gm, hugh, "", viewport={"width": 1240, "height": 812})
    take("map", player, "/games/1/map/", ".game-head", viewport={"width": 1240, "height": 630})
    joust = player.move(f"{SAMPLE}jousts/new/", second=4)
    player.move(f"{joust}deal/")
    player.move(f"{joust}card/", card=hand(player, joust)[0])
    take("joust", player, joust, "", color_scheme="dark", **PHONE)

    lists = "/tournaments/2/"
    gm.move(f"{lists}stands/", on=1)
    gm.move(f"{lists}start/")
    stands = re.search(r"/stands/\w+/", gm.get(f"{lists}screen/").text)[0]
    crowd = [site.visitor() for _ in NICKNAMES]
    for guest, nickname in zip(crowd, NICKNAMES, strict=True):
        guest.get(stands)
        guest.move(stands, nickname=nickname)

    def lay_bets():
        joust = crowd[0].json(stands)["next"]["joust"]
        for number, guest in enumerate(crowd):
            guest.move(f"{stands}bets/", joust=joust, side=number % 2, stake=10 + 7 * number)
        return f"/jousts/{joust}/"

    gm.move(f"{(first := lay_bets())}deal/", by_hand=1)
    while gm.post(f"{first}call/").status_code == 302:
        pass
    lay_bets()
    gm.move(f"{lists}pace/", pace=4)
    take("screen", gm, f"{lists}screen/", "", viewport={"width": 1280, "height": 720})


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.browser.tab import PATIENCE_MS, PHONE, Tab, find_chromium
    from tests.pages import soup
    from tests.server.test_jousts import hand
    from tests.site import Site

    with (
        tempfile.TemporaryDirectory() as scratch,
        Site(Path(scratch), URL="http://games.example.org") as running,
        sync_playwright() as playwright,
    ):
        chromium = find_chromium(playwright) or sys.exit("Install Chromium, or set CHROMIUM.")
        evenly_spaced = ["--font-render-hinting=none"]
        take_all(running, playwright.chromium.launch(executable_path=chromium, args=evenly_spaced))
