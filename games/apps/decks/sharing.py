"""A deck as a link. The link holds the cards themselves, so it shows no later edit and no opening."""

import re
from collections import Counter

from django.urls import reverse

from games.titles.planetoria.rules.sets import NEWEST

_BY_NUMBER = {card.number: slug for slug, card in NEWEST.items()}
_ENTRY = re.compile(r"([1-9][0-9]{0,2})?([A-Z][A-Z0-9]{1,2})")


def path_of(name: str, copies: Counter[str]) -> str:
    """
    >>> path_of("Wall", Counter({"halcyon": 1, "picket": 8}))
    '/decks/shared/AP-8A1/?name=Wall'
    """
    code = "-".join(f"{count if count > 1 else ''}{NEWEST[slug].number}" for slug, count in copies.items())
    return reverse("decks:shared", args=[code], query={"name": name})


def copies_in(code: str) -> Counter[str] | None:
    """None if the code is damaged.

    >>> copies_in("ap-8a1"), copies_in("AP-8A")
    (Counter({'picket': 8, 'halcyon': 1}), None)
    """
    copies: Counter[str] = Counter()
    for entry in code.upper().split("-"):
        found = _ENTRY.fullmatch(entry)
        if not found or found[2] not in _BY_NUMBER:
            return None
        copies[_BY_NUMBER[found[2]]] += int(found[1] or 1)
    return copies
