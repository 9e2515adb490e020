"""Wording that the boards share. They cannot use Django's."""

PLURALS = {"ruby": "rubies", "water": "water"}


def counted(count: int, unit: str) -> str:
    """
    >>> counted(1, "ruby"), counted(2, "ruby"), counted(3, "rocket")
    ('1 ruby', '2 rubies', '3 rockets')
    """
    return f"{count} {unit if count == 1 else PLURALS.get(unit, unit + 's')}"
