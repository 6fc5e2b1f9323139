"""`make screenshots`: the manual's pictures, taken of the sample campaign."""

import os
import re
import sys
import tempfile
from pathlib import Path

import django
from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).parents[2] / "docs" / "images"
TO_THE_TOP = "one => scrollBy(0, one.getBoundingClientRect().top - 12)"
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
        tab.is_live()
        if at:
            tab.page.locator(at).evaluate(TO_THE_TOP)
        tab.page.screenshot(path=IMAGES / f"{name}.png")

    take("thread", player, "/games/1/?at=3", "#post-3", viewport={"width": 1240, "height": 566})
    take("arguments", gm, "/sessions/2/", "", viewport={"width": 1240, "height": 800})
    joust = player.move(f"{SAMPLE}jousts/new/", second=4)
    player.move(f"{joust}deal/")
    player.move(f"{joust}card/", card=hand(player, joust)[0])
    take("joust", player, joust, "", color_scheme="dark", **PHONE)

    lists = "/tournaments/2/"
    gm.move(f"{lists}stands/", on=1)
    gm.move(f"{lists}start/")
    stands = re.search(r"/stands/\w+/", gm.get(f"{lists}screen/").text)[0]
    for number, nickname in enumerate(["Marmalade", "Wat", "nine lives", "Perrette", "Old Tom"]):
        (guest := site.visitor()).get(stands)
        guest.move(stands, nickname=nickname)
        bet = {"joust": guest.json(stands)["next"]["joust"], "side": number % 2, "stake": 20}
        guest.move(f"{stands}bets/", **bet)
    gm.move(f"{lists}pace/", pace=4)
    take("screen", gm, f"{lists}screen/", "", viewport={"width": 1280, "height": 720})


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.browser.tab import PHONE, Tab, find_chromium
    from tests.server.test_jousts import hand
    from tests.site import Site

    with (
        tempfile.TemporaryDirectory() as scratch,
        Site(Path(scratch)) as running,
        sync_playwright() as playwright,
    ):
        chromium = find_chromium(playwright) or sys.exit("Install Chromium, or set CHROMIUM.")
        evenly_spaced = ["--font-render-hinting=none"]
        take_all(running, playwright.chromium.launch(executable_path=chromium, args=evenly_spaced))
