"""The site's Jinja environment."""

from functools import cache, lru_cache
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment

from games.core import templates


@lru_cache(maxsize=4096)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def environment(**options: Any) -> Environment:
    env = templates.environment(cache(static), url, **options)
    env.filters["ordinal"] = ordinal
    return env
