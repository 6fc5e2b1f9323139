import pytest
from axe_playwright_python.sync_playwright import Axe

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
SAMPLE = "/c/picardy-1370/"
PAGES = [
    *("/", "/profile/", SAMPLE, f"{SAMPLE}company/", "/characters/3/", f"{SAMPLE}games/new/"),
    *("/games/1/", "/games/1/story/", "/actions/6/roll/", "/rules/matrix/"),
    *("/sessions/2/", "/sessions/2/table/", "/sessions/2/brief/", f"{SAMPLE}chronicle/"),
    *(f"{SAMPLE}jousts/", "/tournaments/1/", "/tournaments/2/", "/jousts/1/", "/knights/1/"),
    *(f"{SAMPLE}purses/", "/rules/joust/", "/nowhere/"),
]


@pytest.fixture(scope="module")
def gm(site):
    person = site.person("W" * 60)
    user = f"User.objects.get(username='{person.name}')"
    site.shell(f"Membership.objects.create(campaign_id=1, role='gm', user={user})")
    return person


@pytest.mark.parametrize(("theme", "width"), [("light", 360), ("dark", 1240)])
def test_the_main_pages_pass_axe_and_never_scroll_sideways(gm, open_tab, theme, width):
    page = open_tab(gm, color_scheme=theme, viewport={"width": width, "height": 800}).page
    faults = []
    for path in PAGES:
        page.goto(path)
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((path, "scrolls sideways"))
        violations = Axe().run(page, options=WCAG).response["violations"]
        faults += [
            (path, rule["id"], node["html"][:120])
            for rule in violations
            for node in rule["nodes"][:2]
        ]
    assert faults == []
