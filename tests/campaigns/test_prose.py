import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.parsing import hard_text
from campaigns import prose
from campaigns.prose import parsing
from campaigns.text import clean_line, clean_text, name_key, tidy_text
from tests.pages import refused, soup


@pytest.mark.parametrize(
    ("text", "words", "paragraphs"),
    [
        ("The gate falls.", 3, 1),
        ("She waits—too long—and runs.", 6, 1),
        ("The well-worn road isn't Jean-Luc's.", 5, 1),
        ("Wait… then run", 3, 1),
        ("Wait...then run--fast", 4, 1),
        ("north–south", 2, 1),
        ("He stops - and turns *", 4, 1),
        ("**Bold** and _quiet_ words", 4, 1),
        ("un*believ*able", 1, 1),
        ("See [the old map](https://example.org/a-b) now", 5, 1),
        ("See https://example.org/a/b?c=d now", 3, 1),
        ("See https://example.org/a--b now", 3, 1),
        ("1370. The herald rides in.", 5, 1),
        ("Ten\u00a0livres\tfor\u2009bread", 4, 1),
        ("Æthelred épouse Zoë", 3, 1),
        ("騎士が来た", 5, 1),
        ("騎士、来た。", 4, 1),
        ("One\r\n\r\nTwo\r\n\r\nThree", 3, 3),
        ("One\n\n\n\nTwo\n \n\u00a0\nThree\n\n\n", 3, 3),
        ("One line\nand its neighbour", 5, 1),
        ("    An indented opening.\n\n\tAnd a tabbed one.", 7, 2),
        ("Sword and/or shield \U0001f6e1", 3, 1),
        ("He reads:\n> Come at once", 5, 1),
        ("", 0, 0),
    ],
)
def test_words_and_paragraphs_are_counted_as_a_reader_sees_them(text, words, paragraphs):
    assert prose.count(text) == (words, paragraphs)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*soft* and **loud**", "<p><em>soft</em> and <strong>loud</strong></p>"),
        ("> Come\n> now", "<blockquote><p>Come<br>now</p></blockquote>"),
        ("1370. A year", "<p>1370. A year</p>"),
        ("# one\n- two", "<p># one<br>- two</p>"),
        ("    indented `code`", "<p>    indented `code`</p>"),
        ("<b>&amp;</b>", "<p>&lt;b&gt;&amp;amp;&lt;/b&gt;</p>"),
        ("[go](javascript:alert(1))", "<p>[go](javascript:alert(1))</p>"),
        ("He ran.to the mill", "<p>He ran.to the mill</p>"),
        ("“One.”\r\n\r\n\r\n\r\n‘Two.’", "<p>“One.”</p><p>‘Two.’</p>"),
        (
            "[map](https://example.org/?a=1&b=2)",
            '<p><a href="https://example.org/?a=1&amp;b=2" rel="nofollow noopener ugc">map</a></p>',
        ),
    ],
)
def test_prose_has_emphasis_links_and_quotations_and_nothing_else(text, html):
    assert prose.render(text) == html


def test_prose_has_no_images():
    assert soup(prose.render("![map](https://example.org/map.png)")).find("img") is None


MARKUP = st.lists(
    st.sampled_from(
        [*"*_[]()<>!\\\"'&\n ", "\n\n", "**", "word", "the", "騎", "https://a.example/", "<img>"]
    ),
    max_size=30,
).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(MARKUP, MARKUP)
def test_no_text_becomes_a_tag_and_a_diff_holds_both_texts(old, new):
    allowed = {"html", "body", "p", "blockquote", "br", "em", "strong", "a", "ins", "del"}
    diff = prose.render_diff(old, new)
    assert {tag.name for tag in soup(prose.render(new) + diff).find_all()} <= allowed
    for dropped, text in [("del", new), ("ins", old)]:
        page = soup(diff)
        for tag in page.find_all(dropped):
            tag.decompose()
        assert "".join(page.get_text().replace("¶", "").split()) == "".join(
            prose.plain(text).split()
        )


@pytest.mark.parametrize(
    ("old", "new", "html"),
    [
        ("She bars it.", "She opens it.", "<p>She <del>bars</del> <ins>opens</ins> it.</p>"),
        ("She *runs*.", "She *runs* home.", "<p>She <em>runs</em> <ins>home</ins>.</p>"),
        ("One.", "One.\n\nTwo", "<p>One.</p><p><ins>Two</ins></p>"),
        ("One.\n\nTwo", "One. Two", "<p>One. <del>¶ </del> Two</p>"),
        ("Go the way", "See the sea", "<p><del>Go the way</del><ins>See the sea</ins></p>"),
    ],
)
def test_a_diff_marks_whole_words_and_keeps_emphasis(old, new, html):
    assert prose.render_diff(old, new) == html


def test_a_gist_ignores_case_spacing_punctuation_and_markup_but_not_letters():
    assert prose.gist("The *abbot*  confesses!") == prose.gist("the abbot, confesses")
    assert prose.gist("कि") != prose.gist("का")


def test_a_line_end_counts_once():
    assert clean_text("ab\r\ncd", "The text", 5) == "ab\ncd"
    with refused("The text can have at most 4 characters, and this has 5"):
        clean_text("ab\r\ncd", "The text", 4)


def test_tidying_drops_what_cannot_be_stored_and_keeps_an_indent():
    assert tidy_text("\ufeff\n \n  a\x00b\ud800\x0bc \n") == "  ab\nc"


def test_a_name_is_one_visible_line():
    assert clean_line(" Aude\n d'E\u0301cry\u202e ", "The name") == "Aude d'Écry"
    assert name_key("SIR  D’Arcy") == name_key("sir d'arcy")
    with refused("The name cannot be empty"):
        clean_line("\u200b", "The name")


def test_text_that_skips_the_parser_reads_as_the_parser_would_have_it(monkeypatch):
    texts = [hard_text(Random(seed), 30) for seed in range(1000)]
    quick = [prose.render(text) for text in texts]
    monkeypatch.setattr(parsing, "_MAY_BE_MARKUP", re.compile(""))
    parsing.parse.cache_clear()
    assert [prose.render(text) for text in texts] == quick
