"""Keeping right-to-left text from reordering the sentence round it, where there is no markup for `<bdi>`."""

from unicodedata import bidirectional

START, END = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


def isolated(text: str) -> str:
    """Only text that needs the invisible marks gets them.

    >>> isolated("Jürgen"), isolated("שרה") == f"{START}שרה{END}"
    ('Jürgen', True)
    """
    if text.isascii() or not any(bidirectional(character) in ("R", "AL", "AN") for character in text):
        return text
    return f"{START}{text}{END}"


def plain(text: str) -> str:
    """The text without those marks, for what a program reads: a record, a CSV file or the API.

    >>> plain(isolated("שרה")) == "שרה"
    True
    """
    return text.replace(START, "").replace(END, "")
