"""Our compiler's templates mean what Jinja's own would."""

import pytest
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from config.jinja import environment

TEMPLATES = [
    "{{ value }} {{ value if value }} {{ 'x' if not value }} {{ value ~ ('<' if value) }}",
    "{% macro tag(text, end='>') %}<i>{{ text }}{{ end }}</i>{% endmacro %}{{ tag(value, end=value) }}",
    "{% macro box() %}<b>{{ caller() }}</b>{% endmacro %}{% call box() %}{{ value }}{% endcall %}",
    "{% for _ in range(2) %}{{ loop.cycle(value, '&') }}{{ dict(a=value).a }}{% endfor %}",
    "{% set kept %}<p>{{ value }}{% endset %}{{ kept }}{{ [kept, value]|join('<') }}",
]


class Sly(int):
    def __str__(self):
        return "<script>"


@pytest.mark.parametrize(
    "value", ["<a href='\"&'>", Markup("<b>"), "<b>", 1, True, 1.0, 0, None, ["<"], Sly()]
)
def test_text_stays_text_and_markup_stays_markup(value):
    ours, stock = environment(autoescape=True), Environment(autoescape=True, undefined=StrictUndefined)
    for source in TEMPLATES:
        assert ours.from_string(source).render(value=value) == stock.from_string(source).render(value=value)
