"""A finished tournament as a picture, for the previews that chat programs show of a link."""

from pathlib import Path

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from campaigns.heraldry import Arms
from campaigns.live.cache import digest, remember
from joust.hall import moment_of
from joust.models import Tournament
from joust.rules.fitting import LEADING, SIZES, size_for, wrapped

# It reads no WOFF2, so this is the site's own font at one weight. Other scripts use the system's.
_FONT = Path(__file__).with_name("fonts") / "literata-600.ttf"
_UNIT = 26


def _set(text: str, top: float, width: float, height: float) -> dict[str, object]:
    at = size_for(text, width / _UNIT, height / _UNIT)
    size = _UNIT * SIZES[-1 if at is None else at]
    lines = wrapped(text, width / size)
    top += (height - len(lines) * LEADING * size) / 2
    baselines = (round(top + (at * LEADING + 0.95) * size) for at in range(len(lines)))
    return {"size": round(size), "lines": list(zip(baselines, lines, strict=True))}


def result_picture(tournament: Tournament) -> bytes:
    moment = moment_of(tournament)
    champion, *others = moment["podium"] or [None]
    if champion and champion.number != 1:
        champion, others = None, moment["podium"]
    context = {
        "title": _set(tournament.name, 40, 1080, 100),
        "arms": champion and mark_safe(Arms.from_code(champion.entrant.knight.arms).svg()),
        "champion": _set(str(champion.entrant) if champion else "No champion", 240, 760, 170),
        "others": [
            (row.number, _set(str(row.entrant), 430 + at * 64, 690, 44))
            for at, row in enumerate(others[:2])
        ],
        "tournament": tournament,
        "knights": len(moment["draw"].entrants),
    }
    svg = render_to_string("joust/result.svg", context)
    return remember(digest(svg), lambda: _drawn(svg))


def _drawn(svg: str) -> bytes:
    import resvg_py

    return bytes(resvg_py.svg_to_bytes(svg_string=str.__str__(svg), font_files=[str(_FONT)]))
