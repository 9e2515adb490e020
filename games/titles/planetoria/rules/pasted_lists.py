"""Reading a deck list as it comes from a spreadsheet, a chat or a forum."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from games.core.engine import KitError
from games.titles.planetoria.rules.components import Cards

MAX_TITLE_LINES = 3

_COUNT = r"(?P<count>[0-9]{1,3})(?:\.0+)?"
_COUNT_ALONE = re.compile(rf"[x×]? ?{_COUNT} ?[x×]?", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    rf"[(\[x×]?{_COUNT}(?:[)\]]| ?[x×](?=\W)| ?[x×](?=\w)| ?[-–—:*](?= )|(?= )) ?(?P<name>.+)", re.IGNORECASE
)
_COUNT_LAST = re.compile(
    rf"(?P<name>.+?)(?: ?[:=] ?| [-–—*] | | ?[(\[]|(?=×))(?:[x×] ?)?{_COUNT}[x×]?[)\]]?", re.IGNORECASE
)
_NOTE = re.compile(r" \([^()]*\)$")

# A spreadsheet's "#N/A" or "#REF!" is a broken cell, and starts no comment.
_COMMENT = re.compile(r"#(?!N/A|(?:DIV/0|NAME|NULL|NUM|REF|VALUE)[!?]).*|(?:^|\s)//.*|^\s*```\w*\s*$|^sep=.$")
_MARKUP = re.compile(r"\[/?(?:[a-z]+(?:=[^\[\]]*)?|\*)\]|\*\*|[`\"“”]|\[\[|\]\]", re.IGNORECASE)
_BULLET = re.compile(r"^\s*(?:>\s*|[•·]\s*|[-–*+] +|[0-9]+[.)] +(?=[0-9]+ ?[x×]? ))+")
_SEPARATOR = re.compile(r"[\t,;|]")

_SECTION = (
    r"(?:(?:main ?|my )?deck(?: ?list)?|main|planets?|mother ?ships?|ships?|strateg(?:y|ies)|cards?"
    r"|(?:grand |sub)?total|sum|level|points?)"
)
# Atomic, since "main deck" is one word or two: a long run of them would be tried in every combination.
_HEADING = re.compile(rf"[\W\d_]*(?>{_SECTION}\b[\W\d_]*)+", re.IGNORECASE)
_LABEL = re.compile(rf"^{_SECTION}(?: ?\([^()]*\))? ?: ?(?=.*[a-z])", re.IGNORECASE)  # "Planet: Halcyon"
_RULE = re.compile(r"[-–—=_*~:| ]*")
_NOT_THE_DECK = re.compile(r"side ?(?:board|deck)|maybe", re.IGNORECASE)
_COUNT_TITLES = {"count", "copies", "quantity", "qty", "amount", "number", "no", "n", "x"}
_NAME_TITLES = {"name", "card", "cards", "card name", "title"}
_FILLERS = {"x", "copy", "copies", "planet", "mothership", "ship", "strategy"}
_FILLERS |= {"one", "two", "three", "four", "five", "six", "seven", "eight"}


class Columns(NamedTuple):
    """Where a header row puts the two columns that matter."""

    copies: int
    name: int


class _NoCard(Exception):
    def __init__(self, name: str) -> None:
        self.name = name


def read(text: str, cards: Cards) -> Counter[str]:
    """Copies by slug. Titles, headers and headings are passed over, and anything else must be a card."""
    deck: Counter[str] = Counter()
    columns, titles = None, list[KitError]()
    for number, cells in _rows(text):
        if header := _header(cells):
            columns = header
            continue
        line = " ".join(filter(None, cells))
        try:
            for slug, copies in _entries(cells, columns, number, cards):
                deck[slug] += copies
        except _NoCard as error:
            if _HEADING.fullmatch(line):
                continue
            if nearest := _resembled_card(error.name, cards):
                raise KitError(_unknown(number, error.name, f"Did you mean {nearest}?")) from None
            if any(_lists_a_card(cell, cards) for cell in cells):
                raise KitError(
                    _unknown(number, error.name, "If it is a count, write it in digits.")
                ) from None
            refusal = KitError(_unknown(number, error.name, "If the line is only a note, put # before it."))
            if _COUNT_FIRST.fullmatch(line) or _NOT_THE_DECK.match(line):
                raise refusal from None
            if line.endswith(":"):
                continue
            is_a_row = len([*filter(None, cells)]) > 1 and _COUNT_ALONE.fullmatch(line.split()[-1])
            if deck or columns or is_a_row or len(titles) == MAX_TITLE_LINES:
                raise refusal from None
            titles.append(refusal)
    if titles and not deck:
        raise titles[0]
    return +deck


def _unknown(line: int, name: str, advice: str) -> str:
    return f"Line {line}: no card is called “{name[:40]}”. {advice}"


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each line that says anything, by its number, as cells without comments or markup."""
    visible = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    for number, line in enumerate(visible.splitlines(), 1):
        line = _BULLET.sub("", _MARKUP.sub("", _COMMENT.sub("", line)))
        cells = [" ".join(cell.split()).strip("'") for cell in _SEPARATOR.split(line)]
        if not all(map(_RULE.fullmatch, cells)):
            yield number, cells


def _header(cells: list[str]) -> Columns | None:
    titles = [cell.casefold().rstrip(".:") for cell in cells]
    if len(titles) == 1:
        titles = titles[0].split()
    copies = [column for column, title in enumerate(titles) if title in _COUNT_TITLES]
    names = [column for column, title in enumerate(titles) if title in _NAME_TITLES]
    # "Number" may be a row's number, so a plainer title wins.
    copies.sort(key=lambda column: titles[column] in ("number", "no", "n"))
    is_header = copies and names and not any(title.isdigit() for title in titles)
    return Columns(copies[0], names[0]) if is_header else None


def _entries(cells: list[str], columns: Columns | None, line: int, cards: Cards) -> list[tuple[str, int]]:
    """A row of a table, or a line of one or more entries such as "3 Picket"."""
    if columns and len(cells) > max(columns) and _COUNT_ALONE.fullmatch(cells[columns.copies]):
        cells = [cells[columns.copies], cells[columns.name]]
    counts = [int(found["count"]) for cell in cells if (found := _COUNT_ALONE.fullmatch(cell))]
    words = [cell for cell in cells if cell and not _COUNT_ALONE.fullmatch(cell)]
    words = [cell for cell in words if not _HEADING.fullmatch(cell)]  # A column of kinds.
    if not words:
        raise _NoCard(" ".join(cells).strip())
    if not counts:
        return [_entry(_LABEL.sub("", cell), cards) for cell in words]
    slugs = [_slug(cell, cards) for cell in words]
    if len(slugs) == len(counts):
        return [*zip(slugs, counts, strict=True)]
    raise KitError(
        f"Line {line}: it is not clear which number counts which card. "
        "Keep just two columns, or head them “Count” and “Name”."
    )


def _entry(text: str, cards: Cards) -> tuple[str, int]:
    counted = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
    name, copies = (counted["name"], int(counted["count"])) if counted else (text, 1)
    if counted or _HEADING.fullmatch("".join(_NOTE.findall(name))):  # Or the note could be the count.
        name = _NOTE.sub("", name)
    return _slug(name, cards), copies


def _lists_a_card(text: str, cards: Cards) -> bool:
    try:
        return bool(_entry(text, cards))
    except _NoCard:
        return False


def _slug(name: str, cards: Cards) -> str:
    if (slug := name.casefold().replace(" ", "-")) not in cards:
        raise _NoCard(name)
    return slug


def _resembled_card(text: str, cards: Cards) -> str | None:
    """The card that this text was probably meant to list. "Picket rush" is a title, and "Pikcet" is not."""
    names = {card.name.casefold(): card.name for card in cards.values()}
    text = text[:200].casefold()
    for name in names:
        if name in text and re.search(rf"\b[0-9]+ ?x? {name}\b|\b{name} x?[0-9]+\b", text):
            return names[name]
    for part in text.split(":"):
        written = " ".join(word for word in re.findall(r"[^\W\d_]+", part) if word not in _FILLERS)
        alike = [name for name in names if abs(len(name) - len(written)) <= 3]
        shortened = [name for name in names if len(written) > 3 and name.startswith(written)]
        if found := shortened or get_close_matches(written, alike, n=1, cutoff=0.7):
            return names[found[0]]
    return None
