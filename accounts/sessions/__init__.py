"""Django's session engines, which here take a malformed cookie for no cookie."""

import re


def well_formed(key: str | None) -> str | None:
    r"""The key, if Django could have made it. PostgreSQL fails on looking up one with a NUL.

    >>> well_formed("abcd1234"), well_formed("abcd\x001234")
    ('abcd1234', None)
    """
    return key if key and re.fullmatch("[a-z0-9]{8,40}", key) else None
