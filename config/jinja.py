"""The environment in which boards are drawn."""

from functools import cache
from typing import Any

from django.templatetags.static import static
from jinja2 import Environment, StrictUndefined


def environment(**options: Any) -> Environment:
    env = Environment(**options | {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True})
    env.globals["static"] = cache(static)
    return env
