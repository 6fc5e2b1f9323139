"""The real patch.js, which tests/mirror.py only imitates, leaves a fresh load's very markup."""

from tests.peers import eventually

# Every slot, less what differs at each load or with time. Attributes are put in order.
MARKUP = """() => {
  const passing = ["aria-disabled", "data-left", "open", "data-opens-here"];
  const describe = (node) => {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.textContent.trim();
    if (node.matches("time, [name=key], [name=csrfmiddlewaretoken]")) return node.tagName;
    const attributes = [...node.attributes]
      .filter(({ name }) => !passing.includes(name))
      .map(({ name, value }) => `${name}=${value.replace(/ ?arrived/, "").trim()}`)
      .filter((attribute) => attribute !== "class=");
    const children = [...node.childNodes].map(describe).filter(Boolean);
    return [node.tagName, ...attributes.sort(), ...children];
  };
  return [...document.querySelectorAll("[data-part], [data-own]")].map(describe);
}"""


def assert_fresh(*tabs):
    for tab in tabs:
        fresh = tab.another(tab.page.url).page
        version = fresh.get_attribute("#live", "data-version")
        expected = fresh.evaluate(MARKUP)
        fresh.close()
        tab.page.wait_for_selector(f'#live[data-version="{version}"]')
        eventually(lambda page=tab.page, expected=expected: page.evaluate(MARKUP) == expected)


def test_a_game_session_is_patched_to_the_markup_of_a_fresh_load(site, open_tab):
    campaign, gm, odo = site.campaign("gm", "odo")
    session = gm.move(f"{campaign}sessions/new/")
    tabs = [open_tab(gm, session), open_tab(path=session)]
    gm.move(f"{session}phase/", phase="pre_game")
    for prompt in gm.json(session)["prompts"][:2]:
        odo.move(f"{session}arguments/", prompt=prompt["id"], text=f"Wolves, {prompt['id']}.")
    assert_fresh(*tabs)
    first, second = (
        f"/arguments/{card.get_attribute('id').split('-')[1]}/"
        for card in tabs[0].page.locator(".argument").all()
    )
    gm.move(f"{first}judge/", target=4)
    odo.move(f"{first}roll/")
    gm.move(f"{second}strike/", reason="No.")
    gm.move(f"{session}phase/", phase="post_game")
    assert_fresh(*tabs)
