from base64 import b64encode

from PIL import Image
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.pictures import encoded

HAND_OVER = """([how, data]) => {
  const files = new DataTransfer();
  const bytes = Uint8Array.from(data.at ? atob(data) : [], (one) => one.charCodeAt());
  files.items.add(new File([data.at ? bytes : new ArrayBuffer(data)], "image.png"));
  const details = { clipboardData: files, dataTransfer: files, bubbles: true, cancelable: true };
  const kind = how === "paste" ? ClipboardEvent : DragEvent;
  document.activeElement.dispatchEvent(new kind(how, details));
}"""
MAP = b64encode(encoded(Image.new("RGB", (800, 600), "wheat"))).decode()


def token_at(tab, location):
    return tab.page.locator(f".location[data-value='{location}'] .token")


def test_a_map_is_pasted_pinned_and_explored_by_keyboard_and_by_touch(site, open_tab):
    campaign, gm = site.campaign("gm")
    gm.move(f"{campaign}world/new/", kind="place", name="The Mill")
    tab = open_tab(gm, f"{campaign}map/", **PHONE)
    page = tab.page
    tab.click("Add a map")
    tab.sheet.locator("[name=alt]").fill("Wheat")
    page.evaluate(HAND_OVER, ["drop", 21 * 2**20])
    expect(tab.sheet).to_contain_text("at most 20 MB, and this is 21.0 MB")
    page.evaluate(HAND_OVER, ["paste", MAP])
    expect(tab.sheet.locator("canvas")).to_be_visible()
    tab.send_sheet()
    expect(page.get_by_alt_text("Wheat")).to_be_visible()

    chart = page.locator(".chart")
    frame = chart.bounding_box()
    page.select_option("[name=place]", label="The Mill")
    chart.tap(position={"x": frame["width"] / 4, "y": frame["height"] / 2})
    tab.click("Pin it")
    before = page.locator(".pin").bounding_box()
    assert abs(before["x"] + before["width"] / 2 - frame["x"] - frame["width"] / 4) < 3
    chart.press("+")
    zoomed = page.locator(".pin").bounding_box()
    chart.press("ArrowLeft")
    assert zoomed["x"] < before["x"]
    assert zoomed["x"] < page.locator(".pin").bounding_box()["x"]

    panned = page.locator(".pin").bounding_box()["x"]
    page.reload()
    assert page.locator(".pin").bounding_box()["x"] == panned

    chart.press("0")
    frame, touch = chart.bounding_box(), page.context.new_cdp_session(page)
    x, y = frame["x"] + frame["width"] * 0.6, frame["y"] + frame["height"] / 4
    for kind, spread in [("touchStart", 20), ("touchMove", 40), ("touchMove", 60)]:
        fingers = [{"x": x - spread, "y": y}, {"x": x + spread, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.wait_for_function(
        "() => parseFloat(document.querySelector('.chart-sheet').style.width) > 200"
    )


def test_a_token_fills_in_a_move_which_others_see_live_and_can_replay(site, open_tab):
    campaign, host, odo = site.campaign("host", "odo")
    game = host.start_game(campaign)
    watcher, player = open_tab(host, f"{game}map/"), open_tab(odo, game)
    watcher.is_live()
    token_at(player, "The Mill").drag_to(player.page.locator(".location[data-value='The Abbey']"))
    expect(player.page.locator("[name=move_location]")).to_have_value("The Abbey")
    player.page.keyboard.type("She runs.")
    player.click("Post", ".action-form")
    expect(token_at(watcher, "The Abbey")).to_have_text("Perrette")

    slider = watcher.page.get_by_role("slider")
    expect(slider).to_have_attribute("max", "2")
    slider.press("Home")
    expect(token_at(watcher, "The Mill")).to_have_text("Perrette")
    slider.press("ArrowRight")
    watcher.sees("Perrette goes from The Mill to The Abbey.")

    token_at(watcher, "").press("Enter")
    watcher.page.get_by_role("button", name="The Mill").press("Enter")
    expect(watcher.page.locator("[name=move_character]")).to_have_value("Anselm")


def test_the_queue_is_judged_by_number_keys(site, open_tab):
    campaign, gm, *players = site.campaign("gm", "odo", "aude")
    session = gm.move(f"{campaign}sessions/new/")
    gm.move(f"{session}phase/", phase="pre_game")
    for player in players:
        player.move(
            f"{session}arguments/", prompt=gm.json(session)["prompts"][0]["id"], text="Wolves."
        )
    tab = open_tab(gm, session)
    tab.click("Judge one by one")
    first = gm.json(session)["arguments"][0]["id"]
    players[0].move(f"/arguments/{first}/edit/", text="Bears.")
    tab.page.keyboard.press("1")
    expect(tab.sheet).to_contain_text("has changed")
    tab.page.keyboard.press("Escape")
    tab.sees("Bears.")
    tab.settle()
    for key, heading in [("3", "1 to judge"), ("7", "Nothing to judge")]:
        tab.page.keyboard.press(key)
        tab.sees(heading)
        tab.settle()
    assert [one["target"] for one in gm.json(session)["arguments"]] == [7, 20]
