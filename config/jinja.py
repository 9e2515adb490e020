"""The environment in which boards are drawn."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import date
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.timezone import localtime
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup


def pure(macro: Callable[..., str], most: int = 1024) -> Callable[..., str]:
    """Remember what a macro drew. Most of a board is as it was a move ago, and the same for both players.

    Write `{% set die = pure(die) %}` in a file that is imported without context. Its macros can then see
    nothing but their arguments, which must be hashable, so no viewer can be handed another's drawing.
    """
    return lru_cache(maxsize=most, typed=True)(macro)


def each(macro: Callable[[Any], str], items: Iterable[Any]) -> Markup:
    """A macro's drawings of these items. Calling it from a `for` costs more than a remembered drawing."""
    return Markup("".join(map(macro, items)))


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = Environment(extensions=["jinja2.ext.i18n"], **options)
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.policies["ext.i18n.trimmed"] = True
    env.globals.update(static=cache(static), pure=pure, each=each, module=import_module)
    env.globals["url"] = lru_cache(maxsize=1024)(lambda name, *args: reverse(name, args=args))
    env.filters["date"] = lambda moment, pattern: date(localtime(moment), pattern)
    env.filters["ordinal"] = ordinal
    return env
