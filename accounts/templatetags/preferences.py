from django import template
from django.conf import settings

from accounts import themes

register = template.Library()


@register.simple_tag(takes_context=True)
def chosen_theme(context: template.Context) -> str:
    """The page for a server error is drawn without the request."""
    return themes.chosen(context["request"]) if "request" in context else "system"


@register.filter
def light_media(theme: str) -> str:
    return themes.LIGHT_MEDIA[theme]


@register.simple_tag
def offered_languages() -> dict[str, str]:
    """Each under its own name. Django's tag translates them, which hides "English" from its readers."""
    return dict(settings.LANGUAGES)
