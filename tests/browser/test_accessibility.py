"""Every page that a player can open, as tests/addresses.py lists them, and the admins."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.addresses import TABLE
from tests.furnished import furnish_site
from tests.site import Site

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Theme, width, the browser's size of text, and axe's rules. A theme changes only colours, and the
# two sizes only where things are.
LOOKS = [
    ("light", 320, 16, WCAG),
    ("light", 360, 32, []),
    ("dark", 1240, 16, ["color-contrast", "link-in-text-block", "target-size"]),
]
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")
FAULTS = f"""async (runOnly) => {{
  // Panels fold in the frame after the width changes, and what they uncover may need a font.
  await new Promise(requestAnimationFrame);
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  const faults = ({LAYOUT_FAULTS})();
  if (!runOnly.length) return faults;
  const options = {{ runOnly, preload: false, resultTypes: ["violations"] }};
  const {{ violations }} = await axe.run(options);
  return faults.concat(violations.map(({{ id, nodes }}) => `${{id}}: ${{nodes[0].html}}`));
}}"""
NOT_A_PLAYERS_PAGE = re.compile(
    r"\.(json|md|epub|csv|ics|js|png|zip)$|^/(gm|admin|healthz|pictures)|/(changes|arms|names|estimates)/"
)
SAMPLE = "/c/picardy-1370/"
# The sample has what one of everything lacks: every kind of post, and a finished tournament.
PLAYED_IN = [
    *(SAMPLE, f"{SAMPLE}chronicle/", f"{SAMPLE}search/?q=the", f"{SAMPLE}purses/", "/nowhere/"),
    *("/games/1/", "/games/1/story/", "/games/1/never-happens/", "/sessions/1/", "/sessions/2/"),
    *("/tournaments/1/", "/tournaments/1/screen/", "/jousts/1/", "/knights/1/", "/characters/3/"),
]
# One of each kind of page, field and inline. Aude's name is as long as a name can be.
IN_THE_ADMINS = [
    *("/gm/", "/gm/campaigns/worldentry/", "/gm/campaigns/picture/", "/gm/joust/tournament/add/"),
    *("/gm/campaigns/campaign/2/change/", "/gm/advancement/gamesession/1/change/"),
    *("/admin/", "/admin/campaigns/user/", "/admin/campaigns/sitesettings/"),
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


def faults_of(page, paths):
    page.add_init_script(AXE_SCRIPT)
    settings, shown = page.context.new_cdp_session(page), None
    for path in paths:
        assert page.goto(path).status == (404 if path == "/nowhere/" else 200), path
        # Changing the look is slow, so each page starts with the one that is on.
        for look in sorted(LOOKS, key=lambda look: look != shown):
            theme, width, text, rules = look
            if text > 16 and path.endswith("/screen/"):
                # Its text is fitted to the screen.
                continue
            if look != shown:
                page.emulate_media(color_scheme=theme, reduced_motion="reduce")
                settings.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
                page.set_viewport_size({"width": width, "height": 800})
                shown = look
            yield from ((path, width, fault) for fault in page.evaluate(FAULTS, rules))


@pytest.mark.parametrize(("visitor", "name"), [(SIGNED_OUT, ""), (PLAYER, "odo"), (GM, "maud")])
def test_every_page_passes_axe_in_both_themes_and_fits_a_phone_with_text_of_twice_the_size(
    furnished, open_tab, visitor, name
):
    site, paths = furnished
    page = open_tab(site.signed_in(name) if name else site.visitor()).page
    chosen = [*pages_for(visitor, paths), *PLAYED_IN * (visitor == SIGNED_OUT)]
    assert list(faults_of(page, chosen)) == []


def test_so_do_both_admins_with_a_long_name_in_their_header(furnished, open_tab):
    site, _ = furnished
    site.shell("""
User.objects.filter(username="aude").update(is_staff=True, is_superuser=True)
Membership.objects.filter(user__username="aude").update(role="gm")
""")
    assert list(faults_of(open_tab(site.signed_in("aude")).page, IN_THE_ADMINS)) == []
