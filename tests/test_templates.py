"""Django shows a missing variable as nothing, so what each partial is given is checked here."""

from pathlib import Path

import pytest
from django.template import Context, Engine, TemplateSyntaxError
from django.template.loader_tags import IncludeNode

from campaigns.templatetags.partials import RenderNode
from config.template_loader import without_layout
from tests.pages import soup
from tests.partials import declared, reads

ROOT = Path(__file__).parent.parent / "templates"
NAMES = sorted(path.relative_to(ROOT).as_posix() for path in ROOT.rglob("*.*"))


def parsed(name):
    return Engine.get_default().get_template(name).nodelist


def every(kind):
    return [(name, node) for name in NAMES for node in parsed(name).get_nodes_by_type(kind)]


def inputs(name):
    return declared((ROOT / name).read_text(encoding="utf-8"))


def from_string(source):
    return Engine.get_default().from_string(source)


def test_each_partial_says_what_it_takes_and_reads_just_that():
    for name in {node.name for _, node in every(RenderNode)}:
        assert inputs(name), f"{name} should begin like {{# Takes a and b. May take c. #}}"
        assert set(reads(parsed(name))) == set.union(*inputs(name)), name


def test_each_partial_is_given_what_it_takes():
    for name, node in every(RenderNode):
        needed, optional = inputs(node.name)
        assert {*node.passed, *node.values} - optional == needed, f"{node.name} in {name}"


def test_only_the_subject_of_a_move_sees_all_that_its_page_does():
    unbounded = {node.template.token for _, node in every(IncludeNode) if not node.isolated_context}
    assert unbounded == {"subject"}


def test_a_variable_is_found_wherever_it_is_read():
    source = """
        {{ a.b|default:b }}{% if not c or 1 in d %}{% url "home" e as link %}{{ link }}{% endif %}
        {% for row in f %}{{ row }}{{ forloop.first }}{% empty %}{{ g }}{% endfor %}
        {% with own=h %}{% part %}{% render "x.html" own i x=j %}{% endpart %}{% endwith %}
        {% regroup k by kind as kinds %}{{ kinds }}{% shield l %}{{ viewer }}{{ row }}{{ link }}
    """
    assert set(reads(from_string(source).nodelist)) == {*"abcdefghijkl", "row", "link"}


def test_a_partial_sees_only_what_it_is_given_and_leaves_nothing_behind():
    templates = {
        "page": '{% render "partial" a b=c|upper absent %} {{ b }}{{ c }}',
        "partial": "{{ a }}{{ b }}{{ c }}{{ viewer }}{% if absent is None %}!{% endif %}",
    }
    engine = Engine(
        loaders=[("django.template.loaders.locmem.Loader", templates)],
        builtins=["campaigns.templatetags.partials"],
    )
    page = engine.get_template("page").render(Context({"a": "<", "c": "c", "viewer": "v"}))
    assert page == "&lt;Cv! c"


@pytest.mark.parametrize("words", ["", "chosen", '"a.html" card.argument'])
def test_a_partial_and_its_inputs_must_be_named(words):
    with pytest.raises(TemplateSyntaxError, match="'render'"):
        from_string(f"{{% render {words} %}}")


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("<p>\n  One\n  <b>two</b>,\n  three\n</p>", "<p>One <b>two</b>, three</p>"),
        ('<i a="1"\n   {% if 2 > 1 %}b{% endif %}>\n  c\n</i>', '<i a="1" b>c</i>'),
        ("{# Why. #}\n<p>\n  {% if no %}\n    a\n  {% endif %}\n</p>", "<p></p>"),
        ("a\n{% for n in '12' %}\n  {{ n }}\n{% endfor %}\nb", "a 1 2 b"),
        ("a\n{% if 1 %}b{% endif %}\n<input>\nc", "a b <input> c"),
        ("<p>\n  <textarea>\n a\n</textarea>\n</p>", "<p><textarea>\n a\n</textarea></p>"),
    ],
)
def test_layout_is_one_space_between_things_and_nothing_inside_an_element(source, html):
    assert from_string(without_layout(source)).render(Context()) == html


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        ("arguments", {"A": 11}),
        ("matrix", {"M": 23}),
        ("joust", {"J": 20, "T": 10, "S": 6}),
        ("mail", {"E": 8}),
        ("world", {"W": 7}),
    ],
)
def test_each_rule_shows_its_label_and_can_be_linked_to(client, db, game, counts):
    links = soup(client.get(f"/rules/{game}/")).select(".rulebook .numbered > li > a.rule")
    labels = [f"{letter}{index + 1}" for letter in counts for index in range(counts[letter])]
    assert [(link.text, link["href"], link.parent["id"]) for link in links] == [
        (label, f"#{label}", label) for label in labels
    ]
