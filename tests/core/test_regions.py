import pytest
from django.utils import translation
from jinja2 import DictLoader, UndefinedError

from games.core import templates
from games.core.regions import Drawing, Region
from games.core.simulated_page import apply_update

PARTS = """
{% macro box(title, items) %}<div>{{ title }}{{ items|join }}</div>{% endmacro %}
{% macro word(text) %}<b>{{ text }}</b>{% endmacro %}
{% macro shape(size) %}<g><circle r="{{ size }}"/></g>{% endmacro %}
{% macro nosy() %}<b>{{ title }}</b>{% endmacro %}
{% macro forgetful(child) %}<b></b>{% endmacro %}
"""
TEMPLATES = templates.environment(str, str, loader=DictLoader({"parts": PARTS}))


def box(id, title, *items):
    return Region(id, "parts:box", title=title, items=items)


def word(id, text):
    return Region(id, "parts:word", text=text)


def patches(before, after, language="en"):
    old = Drawing(before, TEMPLATES)
    with translation.override(language):
        new = Drawing(after, TEMPLATES)
    update = new.patches(set(old.digests))
    assert apply_update(str(old.whole()), update) == new.whole()
    return update


START = box("root", "", box("left", "LEFT", word("a", "ONE"), word("b", "TWO")), box("right", "RIGHT"))


@pytest.mark.parametrize(
    ("left", "right", "sent"),
    [
        pytest.param(["LEFT", word("a", "ONE"), word("b", "TWO")], [], [], id="nothing changed"),
        pytest.param(["LEFT", word("a", "NEW"), word("b", "TWO")], [], ["NEW"], id="a child alone"),
        pytest.param(["NEW", word("a", "ONE"), word("b", "TWO")], [], ["NEW"], id="a parent alone"),
        pytest.param(["LEFT", word("b", "TWO"), word("a", "ONE")], [], ["LEFT"], id="another order"),
        pytest.param(["LEFT", word("a", "ONE")], [word("b", "TWO")], ["LEFT", "RIGHT", "TWO"], id="moved"),
    ],
)
def test_only_what_changed_is_sent(left, right, sent):
    update = patches(START, box("root", "", box("left", *left), box("right", "RIGHT", *right)))
    assert [text for text in ("LEFT", "NEW", "ONE", "RIGHT", "TWO") if text in update] == sent


def test_another_language_gets_everything():
    assert "<template" not in patches(START, START, "de")


def test_a_part_of_an_svg_travels_inside_one():
    before, after = (
        box("root", "", box("svg", "", Region("dot", "parts:shape", size=size))) for size in (1, 2)
    )
    assert patches(before, after).endswith('<svg><g id="dot" hx-swap-oob="morph"><circle r="2"/></g></svg>')


def test_text_cannot_pass_for_a_region():
    text = word("a", "").__html__()
    assert Drawing(box("root", text, word("a", "ONE")), TEMPLATES).whole().count("ONE") == 1


@pytest.mark.parametrize(
    ("child", "error", "why"),
    [
        (Region("a", "parts:nosy"), UndefinedError, "'title' is undefined"),
        (word("a", object()), TypeError, "plain data, not object"),
        (Region("a", "parts:forgetful", child=word("b", "")), ValueError, "print each of its regions once"),
    ],
)
def test_a_mistake_in_a_board_is_named(child, error, why):
    with pytest.raises(error, match=why):
        Drawing(box("root", "TITLE", child), TEMPLATES).whole()
