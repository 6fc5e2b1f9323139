"""The big screen, and the phones in front of it."""

import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.joust.halls import open_hall

TV = {"viewport": {"width": 1920, "height": 1080}}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
FAULTS = Path(__file__).with_name("screen_faults.js").read_text(encoding="utf-8")
NAMES = {
    "usual": lambda n: f"Dame Marguerite de Longueval {n}",
    "longest": lambda n: [f"{'W' * 97}{n}", f"{'Sir Enguerrand de Coucy, ' * 4}"[:96] + str(n)][
        n % 2
    ],
}


@pytest.mark.parametrize(
    ("terms", "size", "names", "has_stands"),
    [
        ({"format": "single"}, 2, "longest", True),
        ({"format": "single", "third_place": 1}, 11, "longest", False),
        ({"format": "double"}, 7, "longest", True),
        ({"format": "double"}, 128, "usual", False),
        ({"format": "round_robin"}, 5, "longest", True),
        ({"format": "swiss"}, 21, "usual", True),
        ({"format": "groups", "groups": 3}, 10, "longest", False),
    ],
)
def test_every_scene_is_large_whole_and_on_the_screen(
    site, open_tab, terms, size, names, has_stands
):
    campaign, gm = site.campaign("gm")
    path = gm.move(f"{campaign}tournaments/new/", name=NAMES[names](1), **terms)
    gm.move(f"{path}roster/", roster="\n".join(f'"{NAMES[names](n)}"' for n in range(size)))
    if has_stands:
        gm.move(f"{path}stands/", on=1)
    page = open_tab(**TV).page

    def check():
        page.goto(f"{path}screen/")
        page.evaluate("document.fonts.ready")
        assert page.evaluate(FAULTS) == []

    check()
    for number in range(10 * has_stands):
        stands = page.locator("#invitation strong").text_content()
        (guest := site.visitor()).get(stands)
        guest.move(stands, nickname=f"{'W' * 23}{number}")
    gm.move(f"{path}start/")
    check()
    for number in range(min(2, size - 1)):
        joust = next(
            f"/jousts/{one['id']}/" for one in gm.json(path)["jousts"] if one["status"] == "pending"
        )
        gm.move(f"{joust}deal/", by_hand=1)
        gm.move(f"{joust}call/")
        if not number:
            check()
        while gm.post(f"{joust}call/").status_code == 302:
            pass
    check()
    if size < 128:
        gm.move(f"{path}ride/")
        check()


def test_a_guest_scans_bets_and_sees_the_result_on_one_screen(site, open_tab):
    gm, path, stands, _ = open_hall(site, 4, 0, "public", way="quick")
    tv, phone = open_tab(path=f"{path}screen/", **TV), open_tab(path=stands, **SMALL_PHONE)
    phone.page.fill("[name=nickname]", "Perrette")
    phone.click("Take a seat")
    other = phone.another(stands)
    requests = []
    phone.page.on(
        "request", lambda sent: sent.resource_type == "fetch" and requests.append(sent.method)
    )
    phone.page.locator("#shields button").last.tap()
    phone.sees("80 coins")
    phone.page.locator(".stakes label", has_text="50").tap()
    for tab in (phone, other):
        tab.sees("A win returns 100.")
        expect(tab.page.locator("#shields button").last).to_have_attribute("aria-pressed", "true")
    tv.sees("The crowd has staked 50")
    scrolls = "() => document.documentElement.scrollHeight > innerHeight"
    assert not phone.page.evaluate(scrolls)

    joust = f"/jousts/{gm.json(path)['jousts'][0]['id']}/"
    gm.move(f"{joust}deal/", by_hand=1)
    gm.move(f"{joust}call/")
    phone.sees("pass 1")
    assert not phone.page.evaluate(scrolls)
    while gm.post(f"{joust}call/").status_code == 302:
        pass
    has_won = gm.json(joust)["winner"] == gm.json(joust)["knights"][1]
    phone.sees("Your 50 returned 100" if has_won else "You lost 50.")
    phone.sees("150 coins" if has_won else "50 coins")
    expect(phone.page.locator("#shields")).to_be_visible()
    assert requests == ["POST", "POST"]

    gm.move(f"{path}stands/")
    expect(phone.page.get_by_text("The stands are closed")).to_be_visible()
    expect(tv.page.locator(".qr")).to_be_hidden()
    gm.move(f"{path}stands/", on=1)
    expect(tv.page.locator(".qr")).to_be_visible()
    expect(phone.page.get_by_text("The stands are closed")).to_be_hidden(timeout=30_000)


WATCH_THE_DRAMA = """() => {
  window.seen = [];
  const root = document.getElementById("live");
  const note = () => seen.push([root.dataset.drama, root.querySelector(".arena").dataset.pass]);
  new MutationObserver(note).observe(root, { attributeFilter: ["data-drama"] });
}"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_pass_shows_nothing_until_the_charge_is_over_and_costs_one_layout(site, open_tab, motion):
    gm, path, *_ = open_hall(site, 2, 0, "public")
    joust = f"/jousts/{gm.json(path)['jousts'][0]['id']}/"
    gm.move(f"{joust}deal/", by_hand=1)
    gm.move(f"{joust}call/")
    tv = open_tab(path=f"{path}screen/", reduced_motion=motion, **TV)
    expect(tv.page.locator("#live")).to_have_attribute("data-state", "Live")
    expect(sound := tv.page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    sound.dispatch_event("click")
    tv.page.evaluate("document.fonts.ready")
    tv.page.evaluate(WATCH_THE_DRAMA)
    tools = tv.page.context.new_cdp_session(tv.page)
    tools.send("Performance.enable")

    def layouts():
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(one["value"] for one in metrics if one["name"] == "LayoutCount")

    before = layouts()
    gm.move(f"{joust}call/")
    tv.page.wait_for_function("() => seen.some(([drama]) => !drama)")
    charge = [["charge", "1"]] * (motion != "reduce")
    assert tv.page.evaluate("seen") == [*charge, ["blow", "2"], [None, "2"]]
    assert layouts() - before == 1


def test_a_countdown_follows_the_servers_clock(site, open_tab):
    gm, path, *_ = open_hall(site, 2, 0, "public")
    gm.move(f"{path}stands/rules/", wait=99)
    tv = open_tab(**TV)
    tv.page.add_init_script("{ const { now } = Date; Date.now = () => now() + 3_600_000; }")
    started = time.monotonic()
    gm.move(f"{path}pace/", pace=3)
    tv.page.goto(f"{path}screen/")
    left = int(tv.page.locator("[data-left]").get_attribute("data-left"))
    gm.move(f"{path}pace/")
    assert 98 - (time.monotonic() - started) <= left <= 100


def test_a_member_bets_with_one_tap_above_the_fold_on_each_joust(site, open_tab):
    campaign, gm, odo = site.campaign("gm", "odo")
    path = gm.move(f"{campaign}tournaments/new/", name="T", format="single")
    gm.move(f"{path}fill/", size=4)
    gm.move(f"{path}start/")
    odo.get("/")
    tab = open_tab(odo, path, **PHONE | {"viewport": {"width": 390, "height": 664}})
    for joust, left in zip(gm.json(path)["jousts"], (80, 60), strict=True):
        shield = tab.page.locator(f"form[action='/jousts/{joust['id']}/bets/'] button").first
        expect(shield).to_be_in_viewport(ratio=1)
        shield.tap()
        tab.sees(f"Purse: {left} coins")
        gm.move(f"/jousts/{joust['id']}/deal/", by_hand=1)


def test_an_overlay_is_clear_and_live(site, open_tab):
    gm, path, stands, [guest] = open_hall(site, 2, 1, "public")
    crowd, score = (open_tab(path=f"{path}overlay/{view}/", **TV) for view in ("crowd", "score"))
    for backdrop in ("html", "body"):
        expect(crowd.page.locator(backdrop)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    embed = open_tab(path=f"{path}embed/")
    guest.move(f"{stands}bets/", joust=gm.json(path)["jousts"][0]["id"], side=0, stake=7)
    crowd.sees("staked 7")
    gm.move(f"{path}ride/")
    points = [str(one) for one in gm.json(path)["jousts"][0]["points"]]
    expect(score.page.locator(".points")).to_have_text(points)
    expect(embed.page.locator(".line b")).to_have_text(points)
    expect(embed.page.locator("main a[href]")).to_have_count(0)


def test_a_visitor_alone_bets_by_keyboard_on_a_small_phone_with_large_text(site, open_tab):
    tab = open_tab(path="/", viewport={"width": 320, "height": 568})
    tab.page.context.new_cdp_session(tab.page).send(
        "Page.setFontSizes", {"fontSizes": {"standard": 32}}
    )
    tab.click("Try the stands")
    tab.click("Take a seat")
    for shown in tab.page.locator(".coins, #shields button").all():
        box = shown.bounding_box()
        assert (box["width"] > 250, box["x"] + box["width"] <= 320) == (True, True)
    for key in ("Tab", "ArrowRight", "Enter", "Tab", "Tab", "Enter"):
        tab.page.keyboard.press(key)
    tab.sees("50 on")
    expect(tab.page.locator("#shields button").last).to_have_attribute("aria-pressed", "true")
    tab.sees("lances down")
