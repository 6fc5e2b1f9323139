import pytest

from campaigns import prose
from campaigns.prose.naming import Names

CALLED = [
    "Guy",
    "Guy the Younger",
    "Émile",
    "Don",
    "St. Omer",
    "The Dragon's Will",
    "曹操",
    "राम",
    "철수",
]
NAMES = Names(enumerate(CALLED))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("GUY rides.", {"Guy"}),
        ("It is Guy’s horse, “Guy”.", {"Guy"}),
        ("Guyenne and the guys", set()),
        ("Guy the Younger's horse", {"Guy the Younger"}),
        ("Guy the Younger met Guy.", {"Guy", "Guy the Younger"}),
        ("He hit Guy. The younger man ran.", {"Guy"}),
        ("emile, and then E\u0301MILE", {"Émile"}),
        ("I don't know, and nor does O'Don.", set()),
        ("Né à st. omer", {"St. Omer"}),
        ("the dragon’s will", {"The Dragon's Will"}),
        ("于是曹操说Guy来了", {"曹操", "Guy"}),
        ("रामायण", set()),
        ("राम आया।", {"राम"}),
        ("철수가 왔다", {"철수"}),
        ("철숙이 왔다", set()),
    ],
)
def test_a_text_names_by_whole_words_and_the_longest_name_wins(text, found):
    assert {CALLED[pk] for pk in NAMES.named_in(prose.fold(text))} == found


def test_marking_keeps_the_text_and_leaves_links_and_tags_alone():
    html = prose.render("Æ <Émile> & *Guy's* [Guy](https://example.org/guy)")
    marked = NAMES.mark(html, lambda name, ids: f"[{name}]")
    assert marked == html.replace("Émile", "[Émile]").replace("<em>Guy", "<em>[Guy]")
