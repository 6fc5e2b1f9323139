"""Text as people really type it, in any script, and as GMs paste it."""

import unicodedata
from random import Random

import pytest
from django.template import Context, Template
from lxml import etree
from markdown_it import MarkdownIt

from campaigns import prose
from campaigns.prose.folding import decomposed
from tests.pages import soup

MAP = "https://example.org/map"
HEBREW = "דוד רואה את Ada ליד הסירה!"
COMMONMARK = MarkdownIt()


def shape(html):
    """Each visible character, with the tags around it."""
    page = soup(f"<body>{html}</body>")
    return [
        (character, sorted(tag.name for tag in text.parents if tag.name not in ("p", "div")))
        for text in page.find_all(string=True)
        for character in "".join(text.split())
    ]


@pytest.mark.parametrize(
    "text",
    [
        *("She pays 2*3*4 crowns.", "2d6*10 and 1d4*100", "2**3**4", "(a+b)*(c+d)*2", "3*x*2"),
        *(">50 men wait.", ">:( Bo sulks.", ">_< and >.<", ">=5 is enough", ">w<"),
        *("^_^ and -_-", r"¯\_(ツ)_/¯", "*_* or ;_; or ._. or >_>", "f*ck this sh*t"),
        *(r"\o/ \(^o^)/ :-\ ", r"C:\maps\_old and \\server", "So\\\nit goes", "[sic]()"),
    ],
)
def test_sums_faces_and_backslashes_stay_as_typed(text):
    text = text.strip()
    assert prose.plain(text) == prose.plain_document(text) == text
    for html in (
        prose.render(text),
        prose.render_diff(text, text),
        prose.render_excerpt(text, []),
        COMMONMARK.render(prose.markdown(text)),
    ):
        assert shape(html) == [
            (one, ["[document]", "body", "html"]) for one in "".join(text.split())
        ]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("_a word_", "<p><em>a word</em></p>"),
        ("un*believ*able", "<p>un<em>believ</em>able</p>"),
        ("*pay 2*3 now* _^_^ ha_", "<p><em>pay 2*3 now</em> <em>^_^ ha</em></p>"),
        ("**10**gp", "<p><strong>10</strong>gp</p>"),
        (r"\*sigh\*", "<p>*sigh*</p>"),
        (">Come", "<blockquote><p>Come</p></blockquote>"),
        ("> 50 men", "<blockquote><p>50 men</p></blockquote>"),
        ("**危ない！**と彼は叫んだ。", "<p><strong>危ない！</strong>と彼は叫んだ。</p>"),
        ("彼は*「待て」*と", "<p>彼は<em>「待て」</em>と</p>"),
        ("**위험(危)**을", "<p><strong>위험(危)</strong>을</p>"),
    ],
)
def test_markup_still_works_beside_them_on_the_site_and_in_markdown(text, html):
    assert prose.render(text) == html
    assert shape(COMMONMARK.render(prose.markdown(text))) == shape(html)


def test_emphasis_among_words_is_as_commonmark_has_it():
    for seed in range(300):
        pieces = Random(seed).choices(["*", "**", "***", " a ", " b ", ", ", " _d_ "], k=10)
        text = "x" + "".join(pieces)
        assert shape(prose.render(text)) == shape(COMMONMARK.render(text)), text


@pytest.mark.parametrize(
    ("before", "address", "after"),
    [
        *(
            ("", MAP, after)
            for after in ("—the", "。次の朝", "）", "[/url]", "…", "»", ": so", "،")
        ),
        ("“", MAP, "”"),
        ("‘", MAP, "’"),
        ("(", MAP, ")."),
        ("[url=", MAP, "]it"),
        ("地図は", "https://example.org", "を見て"),
        ("", "https://example.org/wiki/Ada_(name)", "."),
        ("", "https://example.org/騎士–馬?a[]=1&b=x_", " so"),
    ],
)
def test_an_address_ends_where_a_reader_would_end_it(before, address, after):
    page = soup(prose.render(before + address + after))
    assert ([a.text for a in page("a")], page.text) == ([address], before + address + after)


def test_emphasis_may_hold_an_address():
    page = soup(prose.render(f"_{MAP}_ **{MAP}**と"))
    assert [(a["href"], a.find().name) for a in page("a")] == [(MAP, "em"), (MAP, "strong")]


@pytest.mark.parametrize(
    ("text", "href"),
    [
        ("http://é.org/é%", "http://xn--9ca.org/%C3%A9%25"),
        ('[a](<https://a.org/b c> "Title")', "https://a.org/b%20c"),
        (r"[a](https://a.org/(b)\)?c&amp;d)", "https://a.org/(b))?c&d"),
        ("<ada@example.org>", "mailto:ada@example.org"),
    ],
)
def test_a_link_holds_its_address_encoded(text, href):
    assert [a["href"] for a in soup(prose.render(text))("a")] == [href]


def test_a_link_is_written_once_however_much_it_holds():
    old, new = (f"[{f'*a* {word} stays here ' * 20}]({MAP})" for word in ("old", "new"))
    written = (prose.render(new), prose.markdown(new), prose.render_diff(old, new))
    assert [one.count(MAP) for one in written] == [1, 1, 1]


@pytest.mark.parametrize(
    ("text", "words"),
    [("ก" * 2400, 480), ("อัศวินมา Ada", 3), ("ກກກກກກ", 2), ("កកកកក។ ។", 1), ("ကကက ကကက", 2)],
)
def test_five_characters_of_an_unspaced_script_are_a_word(text, words):
    assert prose.count(text).words == words


@pytest.mark.parametrize(
    ("word", "paragraphs"), [("a", 333), ("a" * 30, 1666)], ids=["short", "long"]
)
def test_lines_past_the_allowance_of_markup_are_shown_as_typed(word, paragraphs):
    text = f"*{word}*\n\n" * paragraphs + "*b* *c*\n\n# <d>"
    for html in (prose.render(text), prose.render_document(text)):
        assert html.endswith(f"<p><em>{word}</em></p><p>*b* *c*<br><br># &lt;d&gt;</p>")
    assert prose.count(text) == (paragraphs + 3, paragraphs + 2)


def test_what_is_stored_of_a_short_text_has_the_whole_allowance():
    link = f"[b]({MAP})\n\n"
    assert prose.gist("*a*\n\n" * 1660 + link) == "a" * 1660 + "b"
    assert prose.plain("*a*\n\n" * 1666 + "*b* *c*").endswith("a\n\n*b* *c*")


def test_a_pile_of_marks_is_ordered_as_unicode_has_it():
    text = "é" + "\u0301\u0316\u0f73\uff9e" * 40 + "ﬁ" + "\u05c1\u05b0" * 3
    assert decomposed(text) == unicodedata.normalize("NFKD", text)


def test_a_gist_is_the_same_whether_or_not_signs_are_read_as_markup():
    assert prose.gist(f">50 pay 2*3*4 ^_^ at [the *mill*]({MAP})") == "50pay234atthemill"


DOCUMENTS = [
    ("# War\nIt came.\n### Why ###", "<h3>War</h3><p>It came.</p><h4>Why</h4>"),
    ("### Deep\n# Top", "<h3>Deep</h3><h3>Top</h3>"),
    (
        "Take:\n- *rope*\n• oil\nThen go.",
        "<p>Take:</p><ul><li><em>rope</em></li><li>oil</li></ul><p>Then go.</p>",
    ),
    ("1. a\n\n2) b\n   c", "<ol><li>a</li><li>b<br>c</li></ol>"),
    ("1. a\n1. b", "<ol><li>a</li><li>b</li></ol>"),
    ("1. a\n2. b\n1. c", "<ol><li>a</li><li>b</li></ol><ol><li>c</li></ol>"),
    ("1.\ta\n\to\tb\n2.\tc", "<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>"),
    ("1. a\n1370. The war", "<ol><li>a</li></ol><p>1370. The war</p>"),
    ("1370. The war…\n2. No", "<p>1370. The war…<br>2. No</p>"),
    (
        "#1 fan\n-5 crowns\n* * *\n– Oui\n\\# no",
        "<p>#1 fan<br>-5 crowns<br>* * *<br>– Oui<br># no</p>",
    ),
    ("> - a\n- <b>", "<blockquote><p>- a</p></blockquote><ul><li>&lt;b&gt;</li></ul>"),
    (
        "# דוד\n- Ada\n- דוד בא",
        '<h3 dir="rtl">דוד</h3><ul dir="rtl"><li>Ada</li><li>דוד בא</li></ul>',
    ),
]


@pytest.mark.parametrize(("text", "html"), DOCUMENTS)
def test_a_document_has_headings_below_the_pages_own_and_lists(text, html):
    assert Template("{{ text|document:2 }}").render(Context({"text": text})) == html
    read = COMMONMARK.render(prose.markdown_document(text, 2))
    assert (shape(read), len(soup(read)("ol"))) == (shape(html), html.count("<ol"))


def test_any_document_is_well_formed():
    lines = ["- a", "  - b", "      1. c", "1. d", "2. e", "  2. f", "# g", "", "h", " i", "> j"]
    for seed in range(200):
        html = prose.render_document("\n".join(Random(seed).choices(lines, k=8)), 6)
        page = etree.fromstring(f"<div>{html.replace('<br>', '<br/>')}</div>")
        assert page.xpath("//h7 | //div/li | //ul/*[not(self::li)] | //ol/*[not(self::li)]") == []


def test_an_excerpt_of_a_document_keeps_its_items_apart():
    assert prose.plain_document("# War\n- a\n1. b") == "War\n\n• a\n\n1. b"


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        (HEBREW, True),
        ("Ada רואה את דוד", True),
        (f"{MAP} مرحبا", True),
        ("דוד sees the boat.", False),
        ("١٢ men", False),
    ],
)
def test_a_paragraph_reads_as_most_of_its_words_do(text, turns):
    both = f"Plain.\n\n{text}\n\n> {text}"
    for html in (prose.render(both), prose.render_diff("Plain.", both)):
        assert [tag.name for tag in soup(html)(dir="rtl")] == ["p", "blockquote"] * turns
    assert len(soup(COMMONMARK.render(prose.markdown(both)))(dir="rtl")) == 2 * turns
    assert prose.directed(text).startswith("\u200f\u202b") == turns


def test_mail_turns_each_line_of_such_a_paragraph_and_no_other():
    assert prose.directed(f"Hail.\n\n{HEBREW}\nAda!") == (
        f"Hail.\n\n\u200f\u202b{HEBREW}\u202c\n\u200f\u202bAda!\u202c"
    )


@pytest.mark.parametrize(
    ("character", "location", "label"),
    [
        ("Ada", "The Mill", "Ada → The Mill"),
        ("דוד", "הסירה", "\u2067דוד ← הסירה\u2069"),
        ("דוד", "The Mill", "\u2066\u2067דוד\u2069 → The Mill\u2069"),
        ("Ada", "הסירה", "\u2066Ada → \u2067הסירה\u2069\u2069"),
    ],
)
def test_a_moves_arrow_points_at_the_place(character, location, label):
    assert prose.move_label(character, location) == label


def test_an_isolated_name_is_still_escaped():
    page = Template("{{ name|isolated }} {{ name|markdown_line|isolated }}")
    assert page.render(Context({"name": "דוד <"})) == "\u2067דוד &lt;\u2069 \u2067דוד \\<\u2069"
