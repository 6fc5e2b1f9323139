"""The stylesheets keep to scale.css. A size relative to its text, a page or a hairline is free."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
SHEETS = {
    path: path.read_text(encoding="utf-8")
    for path in ROOT.glob("*/static/**/*.css")
    # The big screen's rem is a share of the screen, and its sizes are what fits.
    if path.name != "screen.css"
}
SIZED = re.compile(r"(?<![\w-])(?:font|font-size|margin\S*|padding\S*|\S*gap|--gutter):[^;]*")
FIXED = re.compile(r"(?<![/\d.])(?:[\d.]+rem|(?:[5-9]|\d\d+)(?:\.\d+)?px)")


def test_no_stylesheet_makes_up_a_size_of_text_or_a_space():
    strays = [
        f"{path.name}: {declaration}"
        for path, css in SHEETS.items()
        # Lettering in a drawing is measured in the drawing's units.
        for declaration in SIZED.findall(re.sub(r" text \{.*?\}", "", css))
        if FIXED.search(declaration)
    ]
    assert strays == []


def test_the_steps_that_are_used_are_those_of_the_scale():
    step = r"--(?:text|space)-\w+"
    used = set(re.findall(rf"var\(({step})", "".join(SHEETS.values())))
    assert used == set(re.findall(step, SHEETS[ROOT / "config/static/css/scale.css"]))
