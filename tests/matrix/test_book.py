import io
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaigns import prose
from campaigns.models import User
from matrix import epub
from matrix.models import Game, OriginalRules
from matrix.services import hosting
from matrix.services.games import close_game
from matrix.services.remarks import add_remark
from tests.factories import AWKWARD
from tests.matrix.moves import act, deny, rewrite, veto
from tests.pages import client_for, queries_of, soup, words

COMMONMARK = MarkdownIt("commonmark").enable(["strikethrough", "table"])
TOLD = [f"{AWKWARD} rides in.", "1370. It <b>rains</b> &amp; pours."]


@pytest.fixture
def path(cast, game):
    Game.objects.update(title=AWKWARD)
    User.objects.filter(pk=cast.aude.pk).update(display_name="Dame <Aude>")
    OriginalRules.objects.create(text="His *own* words.\nOn two lines.")
    first = act(game, cast.odo, "OLD")
    act(game, cast.aude, TOLD[1])
    deny(act(game, cast.odo, "DENIED"), cast.aude)
    veto(act(game, cast.aude, "VETOED"), cast.host)
    add_remark(game, actor=cast.odo, text="REMARK")
    rewrite(first, cast.odo, TOLD[0])
    hosting.solve_problem(game.problems.get(), actor=cast.host, text="An eel.")
    close_game(game, actor=cast.host, epilogue="And so it ended.")
    return game.get_absolute_url()


def chapters(content):
    book = zipfile.ZipFile(io.BytesIO(content))
    return "".join(book.read(name).decode() for name in book.namelist() if name.endswith("xhtml"))


EACH_FORMAT = pytest.mark.parametrize(
    ("address", "as_html"),
    [
        ("book/", lambda response: str(soup(response).main)),
        ("book.md", lambda response: COMMONMARK.render(response.text)),
        ("book.epub", lambda response: chapters(response.content).replace("<?xml", "<x")),
    ],
)


@EACH_FORMAT
def test_a_book_has_only_what_took_place_with_the_players_and_the_rules(
    cast, path, address, as_html
):
    text = words(as_html(client_for(cast.gm).get(path + address)).replace("</html>", ""), "body")
    in_order = [
        *(AWKWARD, "An Engle Matrix game, invented by Chris Engle", "The mill has stopped."),
        *("Who stopped the wheel?", "The miller's girl.", "Damper.", *TOLD, "And so it ended."),
        *("hugh, the host", "odo", "Dame <Aude>", "Never add twice running", "His own words."),
    ]
    rest = text
    for piece in in_order:
        assert piece in rest
        rest = rest.split(piece, 1)[1]
    assert [word for word in ("OLD", "DENIED", "VETOED", "REMARK") if word in text] == []


@EACH_FORMAT
def test_each_rule_has_its_label_and_an_anchor(cast, game, address, as_html):
    page = as_html(client_for(cast.gm).get(game.get_absolute_url() + address))
    labels = [f"M{number}" for number in range(1, 24)]
    assert re.findall(r'id=(?:"|&quot;)(M\d+)', page) == labels
    assert re.findall(r"<(?:b|strong)>(M\d+)<", page) == labels


@EACH_FORMAT
def test_a_book_keeps_the_scenarios_author_and_every_problem_and_answer(
    cast, game, address, as_html
):
    hosting.hand_over(game, actor=cast.host, host=cast.odo)
    later = [hosting.pose_problem(game, actor=cast.gm, text=text) for text in ("Why?", "<How>?")]
    hosting.solve_problem(later[0].problem, actor=cast.odo)
    hosting.solve_problem(game.problems.get(is_opening=True), actor=cast.odo, text="An *eel*.")
    page = as_html(client_for(cast.aude).get(game.get_absolute_url() + address))
    text = words(page.replace("</html>", "").replace("</li>", " </li>"), "body")
    in_order = "by hugh.*Who stopped the wheel.*An eel.*Why.*Solved.*<How>.*Not solved"
    assert re.search(f"{in_order}.*odo, the host hugh, who wrote the scenario maud", text)


@pytest.fixture
def epubcheck():
    if not (program := shutil.which("epubcheck")):
        pytest.skip("This needs epubcheck.")
    # Debian installs the jar itself under this name.
    java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar"]
    return java * zipfile.is_zipfile(Path(program)) + [program]


def test_the_epub_passes_epubcheck(cast, game, path, tmp_path, monkeypatch, epubcheck):
    monkeypatch.setattr(epub, "SCENES_A_CHAPTER", 2)
    Game.objects.update(status="open")
    links = (
        "[a](https://example.org/a?b=1&c=é#d) [b](http://) [c](https://a..b/%zz#x#y) [d](mailto:)"
    )
    act(
        game,
        cast.aude,
        f"> *One*\n> **two** 水 💥\n\n{links} http://1.2.3.999/ https://x_y.org:99999/",
    )
    book = tmp_path / "book.epub"
    book.write_bytes(client_for(cast.odo).get(f"{path}book.epub").content)
    assert 'href="https://example.org/a?b=1&amp;c=%C3%A9#d"' in chapters(book.read_bytes())
    result = subprocess.run(
        [*epubcheck, "--failonwarnings", book], capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stderr


def test_a_book_takes_the_same_queries_however_long_it_is(cast, game):
    client, address = client_for(cast.spectator), f"{game.get_absolute_url()}book.epub"
    few = len(queries_of(lambda: client.get(address)))
    for author in [cast.odo, cast.aude] * 5:
        act(game, author)
    assert len(queries_of(lambda: client.get(address))) == few


PIECES = [
    *("a", "b c", " ", "\n", "\n\n", "    ", "*a*", "**b**", "*a **b** c*", "***a** b*", "_", "\\"),
    *("[l](https://example.org/(a)?b&amp;c)", "![l](https://example.org)", "[x](javascript:y)"),
    *("<i>", "&amp;", "`", "# ", "- ", "+ ", "1. ", "2)", "> ", "===", "---", "~~", "|", "[a]: b"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join))
@settings(max_examples=400, derandomize=True, deadline=None)
def test_a_markdown_reader_sees_what_the_site_shows(text):
    def seen(html):
        page = soup(f"<body>{html.replace('<br>', ' ').replace('</p>', ' </p>')}</body>")
        marked = [words(str(page), tag) for tag in ("body", "em", "strong", "blockquote")]
        return ["".join(one.split()) for one in marked], [a["href"] for a in page("a")][:1]

    assert seen(COMMONMARK.render(prose.markdown(text))) == seen(prose.render(text))
