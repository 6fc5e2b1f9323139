"""Windows reads and writes text in its own code page, unless it is told otherwise."""

import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent
FOLDERS = ("advancement", "benchmarks", "campaigns", "config", "joust", "matrix", "tests")
# These are never edited, and their text is all ASCII.
RELEASES = ROOT / "tests" / "releases"


def handles_text(call):
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    given = {word.arg: getattr(word.value, "value", None) for word in call.keywords}
    if name != "open":
        return name in ("read_text", "write_text") or given.get("text") is True
    if getattr(getattr(call.func, "value", None), "id", "") == "zipped":
        return False
    modes = [one.value for one in call.args if isinstance(one, ast.Constant)]
    is_plain = isinstance(call.func, ast.Name) or not call.args
    mode = given.get("mode") or (modes[-1] if modes else "r" if is_plain else "")
    return str(mode).strip("+t") in ("r", "w", "a", "x")


def test_all_text_is_read_and_written_in_a_named_encoding():
    """ruff's PLW1514 misses any path whose type it cannot infer, which is most of them."""
    files = [file for folder in FOLDERS for file in (ROOT / folder).rglob("*.py")]
    assert [
        f"{file.relative_to(ROOT)}:{call.lineno}"
        for file in files
        if RELEASES not in file.parents
        for call in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(call, ast.Call)
        and handles_text(call)
        and "encoding" not in {word.arg for word in call.keywords}
    ] == []


def test_no_stylesheet_uses_light_dark_which_safari_lacks_before_17_5():
    sheets = [file for folder in FOLDERS for file in (ROOT / folder).rglob("*.css")]
    assert len(sheets) > 5
    assert [file.name for file in sheets if b"light-dark(" in file.read_bytes()] == []
