"""The Jinja environment in which boards are drawn, without what the site adds from Django."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from games.core import wording
from games.core.regions import Drawing


def environment(static: Callable[[str], str], url: Callable[..., str], **options: Any) -> Environment:
    options.update(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = Environment(extensions=["jinja2.ext.i18n"], **options)
    env.install_gettext_translations(wording, newstyle=True)  # type: ignore[attr-defined]
    env.policies["ext.i18n.trimmed"] = True
    env.globals.update(static=static, url=url, module=import_module, _=_gettext, gettext=_gettext)
    env.filters.update(listed=wording.listed, either=wording.either)
    env.filters["drawn"] = lambda region: Drawing(region, env).whole(ids=False)  # For a page of rules.
    return env


def _gettext(message: str, /, **values: object) -> Markup:
    """Like Jinja's own, which asks for the template's context and so has it copied in every loop.

    >>> _gettext("%(name)s is <b>100%%</b> sure", name="<Ada>"), _gettext("100%% sure")
    (Markup('&lt;Ada&gt; is <b>100%</b> sure'), Markup('100% sure'))
    """
    words = wording.gettext(message)
    return Markup(words) % values if "%" in words else Markup(words)
