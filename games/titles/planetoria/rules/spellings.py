"""The ways in which a name may be typed: in any of the game's languages, whichever the reader uses."""

import re
import unicodedata
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

LOCALE = Path(__file__).parents[1] / "locale"
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


@cache
def _catalogues() -> list[NullTranslations]:
    found = [NullTranslations()]
    for path in sorted(LOCALE.glob("*/LC_MESSAGES/django.mo")):
        with path.open("rb") as file:
            found.append(GNUTranslations(file))
    return found


def translations(message: str) -> list[str]:
    """The message in every language, English first.

    >>> translations("Picket")[:2]
    ['Picket', 'Vorposten']
    """
    return [*dict.fromkeys(catalogue.gettext(message) for catalogue in _catalogues())]


def folded(text: str) -> str:
    """The text without case, accents or hyphens, and with single spaces.

    >>> folded("Großer  Plünderer"), folded("dry-dock")
    ('grosser plunderer', 'dry dock')
    """
    letters = unicodedata.normalize("NFKD", text).casefold()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.sub(r"(?<=\w)-(?=\w)", " ", plain).split())


def typed_forms(text: str) -> list[str]:
    """What `folded` makes of the text when it is typed as written, and with its umlauts spelt out.

    >>> typed_forms("Hülse")
    ['hulse', 'huelse']
    """
    return [*dict.fromkeys([folded(text), folded(text.lower().translate(_SPELT_OUT))])]


@cache
def spellings(message: str) -> tuple[str, ...]:
    """Each folded form of the message, in any language."""
    return tuple(dict.fromkeys(form for text in translations(message) for form in typed_forms(text)))
