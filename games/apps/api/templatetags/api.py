import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def code_spans(text: str) -> SafeString:
    """A description from the schema, whose only Markdown is backticks.

    >>> code_spans("`a<b` holds")
    '<code>a&lt;b</code> holds'
    """
    return SafeString(re.sub("`(.+?)`", r"<code>\1</code>", escape(text)))
