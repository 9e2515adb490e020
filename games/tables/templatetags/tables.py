from datetime import datetime
from functools import cache

from django import template
from django.template import engines
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from games.boards.board import AnyBoard
from games.tables.clocks import in_words

register = template.Library()


@register.simple_tag
def cover(board: AnyBoard) -> SafeString:
    """The game's picture, as inline SVG."""
    return SafeString(render_to_string(f"boards/{board.folder}/cover.jinja", using="jinja2"))


@register.simple_tag
@cache
def seat_mark(number: int) -> SafeString:
    source = "{% from 'boards/shared.jinja' import seat_mark %}{{ seat_mark(number) }}"
    return SafeString(engines["jinja2"].from_string(source).render({"number": number}))


@register.filter
def stylesheet(board: AnyBoard) -> str:
    return f"boards/{board.folder}.css"


@register.filter
def time_left(deadline: datetime) -> str:
    return in_words(deadline - timezone.now())
