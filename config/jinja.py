"""The environment in which boards are drawn."""

from functools import cache
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import date
from django.templatetags.static import static
from django.urls import reverse
from django.utils.timezone import localtime
from jinja2 import Environment, StrictUndefined


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = Environment(**options)
    env.globals["static"] = cache(static)
    env.globals["url"] = lambda name, *args: reverse(name, args=args)
    env.filters["date"] = lambda moment, pattern: date(localtime(moment), pattern)
    env.filters["ordinal"] = ordinal
    return env
