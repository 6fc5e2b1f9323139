"""Every page that a player can open, as tests/test_access.py lists them."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.furnished import furnish_site
from tests.site import Site
from tests.test_access import TABLE

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The theme changes only colours, and the width only where things are.
LOOKS = [
    ("light", 360, WCAG),
    ("dark", 1240, ["color-contrast", "link-in-text-block", "target-size"]),
]
AXE = """async (runOnly) => {
  // Panels fold in the frame after the width changes, and what they uncover may need a font.
  await new Promise(requestAnimationFrame);
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
  const isTooWide = document.documentElement.scrollWidth > innerWidth;
  return isTooWide ? [...faults, "It scrolls sideways."] : faults;
}"""
NOT_A_PLAYERS_PAGE = re.compile(
    r"\.(json|md|epub|csv|ics|js|png)$|^/(gm|admin|healthz|pictures)|/(changes|arms|names|estimates)/"
)
SAMPLE = "/c/picardy-1370/"
# The sample has what one of everything lacks: every kind of post, and a finished tournament.
PLAYED_IN = [
    *(SAMPLE, f"{SAMPLE}chronicle/", f"{SAMPLE}search/?q=the", f"{SAMPLE}purses/", "/nowhere/"),
    *("/games/1/", "/games/1/story/", "/games/1/never-happens/", "/sessions/1/", "/sessions/2/"),
    *("/tournaments/1/", "/tournaments/1/screen/", "/jousts/1/", "/knights/1/", "/characters/3/"),
]
SIGNED_OUT, PLAYER, GM = 0, 3, 4


@pytest.fixture(scope="module")
def furnished(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("furnished")) as site:
        yield site, furnish_site(site)


def pages_for(visitor, paths):
    """A page is looked at once, by a player if they can open it. Live pages differ for a GM."""
    for address, (gets, *_) in TABLE.items():
        first = next((one for one in (PLAYER, GM, SIGNED_OUT) if gets[one] == 200), None)
        is_live = re.fullmatch(r"/(\w+/\{[^/]+/)?", address) and gets[visitor] == 200
        if (visitor == first or is_live) and not NOT_A_PLAYERS_PAGE.search(address):
            yield paths[address]


@pytest.mark.parametrize(("visitor", "name"), [(SIGNED_OUT, ""), (PLAYER, "odo"), (GM, "maud")])
def test_every_page_passes_axe_in_both_themes_and_never_scrolls_sideways(
    furnished, open_tab, visitor, name
):
    site, paths = furnished
    page = open_tab(site.signed_in(name) if name else site.visitor()).page
    page.add_init_script(AXE_SCRIPT)
    faults = []
    for path in [*pages_for(visitor, paths), *PLAYED_IN * (visitor == SIGNED_OUT)]:
        assert page.goto(path).status == (404 if path == "/nowhere/" else 200), path
        for theme, width, rules in LOOKS:
            page.emulate_media(color_scheme=theme, reduced_motion="reduce")
            page.set_viewport_size({"width": width, "height": 800})
            faults += [(path, theme, fault) for fault in page.evaluate(AXE, rules)]
    assert faults == []
