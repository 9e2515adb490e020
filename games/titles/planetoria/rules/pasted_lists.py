"""Reading a deck list as it comes from a spreadsheet, a chat or a forum, in any of the game's languages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from games.core.engine import KitError
from games.core.wording import gettext as _
from games.core.wording import gettext_noop
from games.titles.planetoria.rules.components import Cards
from games.titles.planetoria.rules.sets import NAMES
from games.titles.planetoria.rules.spellings import folded, spellings, translations, typed_forms

MAX_TITLE_LINES = 3
MAX_LEGAL_COUNT = 8

_COUNT = r"(?P<count>[0-9]{1,3})(?:\.0+)?"
_COUNT_ALONE = re.compile(rf"[x×]? ?{_COUNT} ?[x×]?", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    rf"[(\[x×]?{_COUNT}(?:[)\]]| ?[x×](?=\W)| ?[x×](?=\w)| ?[-–—:*](?= )|(?= )) ?(?P<name>.+)", re.IGNORECASE
)
_COUNT_LAST = re.compile(
    rf"(?P<name>.+?)(?: ?[:=] ?| [-–—*] | | ?[(\[]|(?=×))(?:[x×] ?)?{_COUNT}[x×]?[)\]]?", re.IGNORECASE
)
_NOTE = re.compile(r" \([^()]*\)$")

# A spreadsheet's "#N/A", "#NV", "#REF!" or "#WERT!" is a broken cell, and starts no comment.
_COMMENT = re.compile(r"#(?!N/A|NV\b|[A-Z/0]{3,}[!?]).*|(?:^|\s)//.*|^\s*```\w*\s*$|^sep=.$")
_MARKUP = re.compile(r"\[/?(?:[a-z]+(?:=[^\[\]]*)?|\*)\]|\*\*|[`\"„“”«»]|\[\[|\]\]", re.IGNORECASE)
_BULLET = re.compile(r"^\s*(?:>\s*|[•·]\s*|[-–*+] +)+")
_NUMBERED = re.compile(r"\s*(?P<number>[0-9]{1,3})[.)]\s+(?P<rest>\S.*)")
_DECIMAL_COMMA = re.compile(r"(?<![^\t;])([0-9]+),([0-9]+)(?![^\t;])")  # A whole cell, such as "3,0".
_SEPARATOR = re.compile(r"[\t,;|]")


def _words(message: str) -> list[str]:
    """The folded forms, in all languages, of a list of words. The longest come first."""
    words = (word for text in translations(message) for word in text.split(","))
    return sorted({form for word in words for form in typed_forms(word)}, key=lambda form: (-len(form), form))


_SECTIONS = _words(
    # Translators: Headings in a pasted deck list. Give as many as your language needs.
    gettext_noop(
        "deck, deck list, decklist, main, main deck, maindeck, my deck, planet, planets, mothership, "
        "motherships, mother ship, mother ships, ship, ships, strategy, strategies, card, cards, total, "
        "grand total, subtotal, sum, level, point, points"
    )
)
# Translators: Titles of a deck list's column of copies.
_COUNT_TITLES = _words(gettext_noop("count, copies, quantity, qty, amount, x"))
# Translators: Titles of a deck list's column that holds either copies or row numbers.
_NUMBER_TITLES = _words(gettext_noop("number, no, n"))
# Translators: Titles of a deck list's column of cards.
_NAME_TITLES = _words(gettext_noop("name, card, cards, card name, title"))
_FILLERS = _words(
    # Translators: Words that may stand beside a card's name in a deck list.
    gettext_noop(
        "x, copy, copies, planet, mothership, ship, strategy, one, two, three, four, five, six, seven, eight"
    )
)
# Translators: Headings in a deck list above cards that are not part of the deck.
_NOT_THE_DECK = tuple(_words(gettext_noop("sideboard, side board, sidedeck, side deck, maybe")))

_SECTION = f"(?:{'|'.join(map(re.escape, _SECTIONS))})"
# Atomic, since "main deck" is one word or two: a long run of them would be tried in every combination.
_HEADING = re.compile(rf"[\W\d_]*(?>{_SECTION}\b[\W\d_]*)+")
_LABEL = re.compile(rf"{_SECTION}(?: ?\([^()]*\))?")  # What stands before the colon in "Planet: Halcyon".
_RULE = re.compile(r"[-–—=_*~:| ]*")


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
            if _is_heading(line):
                continue
            places = {"line": number, "name": error.name[:40]}
            if nearest := _resembled_card(error.name, cards):
                words = _("Line %(line)d: no card is called “%(name)s”. Did you mean %(card)s?")
                raise KitError(words % {**places, "card": _(nearest)}) from None
            if any(_lists_a_card(cell, cards) for cell in cells):
                words = _(
                    "Line %(line)d: no card is called “%(name)s”. If it is a count, write it in digits."
                )
                raise KitError(words % places) from None
            words = _(
                "Line %(line)d: no card is called “%(name)s”. If the line is only a note, put # before it."
            )
            refusal = KitError(words % places)
            if _COUNT_FIRST.fullmatch(line) or folded(line).startswith(_NOT_THE_DECK):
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


def _is_heading(text: str) -> bool:
    return bool(_HEADING.fullmatch(folded(text)))


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each line that says anything, by its number, as cells without comments or markup."""
    visible = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    lines = [_MARKUP.sub("", _COMMENT.sub("", line)) for line in visible.splitlines()]
    for number, line in enumerate(_without_numbering(lines), 1):
        if "\t" in line or ";" in line:
            line = _DECIMAL_COMMA.sub(r"\1.\2", line)
        cells = [" ".join(cell.split()).strip("'") for cell in _SEPARATOR.split(_BULLET.sub("", line))]
        if not all(map(_RULE.fullmatch, cells)):
            yield number, cells


def _without_numbering(lines: list[str]) -> Iterator[str]:
    """In "3. Picket" the 3 may number the line or count the card, so it is dropped only where that is clear.

    It is clear if the line has a count of its own, or if the numbers run 1, 2, 3 and on past any legal count.
    """
    numbered = [_NUMBERED.fullmatch(line) for line in lines]
    numbers = [int(found["number"]) for found in numbered if found]
    counts_up = all(number in (1, before + 1) for before, number in pairwise([0, *numbers]))
    is_numbering = counts_up and max(numbers, default=0) > MAX_LEGAL_COUNT
    has_counts = counts_up and any(_has_count(found["rest"]) for found in numbered if found)
    for number, (line, found) in enumerate(zip(lines, numbered, strict=True), 1):
        if not found:
            yield line
        elif is_numbering or has_counts or _has_count(found["rest"]) or _is_heading(found["rest"]):
            yield found["rest"]
        else:
            words = _(
                "Line %(line)d: it is not clear whether %(number)s numbers the line or counts the card. "
                "Write a count as “%(number)s %(name)s”, and leave out line numbers."
            )
            raise KitError(words % {"line": number, "number": found["number"], "name": found["rest"][:40]})


def _has_count(text: str) -> bool:
    entry = " ".join(_SEPARATOR.sub(" ", text).split())
    return bool(_COUNT_FIRST.fullmatch(entry) or _COUNT_LAST.fullmatch(entry))


def _header(cells: list[str]) -> Columns | None:
    titles = [folded(cell).rstrip(".:") for cell in cells]
    if len(titles) == 1:
        titles = titles[0].split()
    # "Number" may be a row's number, so a plainer title wins.
    copies = [column for column, title in enumerate(titles) if title in _COUNT_TITLES]
    copies += [column for column, title in enumerate(titles) if title in _NUMBER_TITLES]
    names = [column for column, title in enumerate(titles) if title in _NAME_TITLES]
    is_header = copies and names and not any(title.isdigit() for title in titles)
    return Columns(copies[0], names[0]) if is_header else None


def _entries(cells: list[str], columns: Columns | None, line: int, cards: Cards) -> list[tuple[str, int]]:
    """A row of a table, or a line of one or more entries such as "3 Picket"."""
    if columns and len(cells) > max(columns) and _COUNT_ALONE.fullmatch(cells[columns.copies]):
        cells = [cells[columns.copies], cells[columns.name]]
    counts = [int(found["count"]) for cell in cells if (found := _COUNT_ALONE.fullmatch(cell))]
    words = [cell for cell in cells if cell and not _COUNT_ALONE.fullmatch(cell)]
    words = [cell for cell in words if not _is_heading(cell)]  # A column of kinds.
    if not words:
        raise _NoCard(" ".join(cells).strip())
    if not counts:
        return [_entry(_without_label(cell), cards) for cell in words]
    slugs = [_slug(cell, cards) for cell in words]
    if len(slugs) == len(counts):
        return [*zip(slugs, counts, strict=True)]
    advice = _(
        "Line %(line)d: it is not clear which number counts which card. "
        "Keep just two columns, or head them “Count” and “Name”."
    )
    raise KitError(advice % {"line": line})


def _without_label(text: str) -> str:
    label, _colon, rest = text.partition(":")
    return rest.strip() if _LABEL.fullmatch(folded(label)) and any(map(str.isalpha, rest)) else text


def _entry(text: str, cards: Cards) -> tuple[str, int]:
    counted = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
    name, copies = (counted["name"], int(counted["count"])) if counted else (text, 1)
    if counted or _is_heading("".join(_NOTE.findall(name))):  # Or the note could be the count.
        name = _NOTE.sub("", name)
    return _slug(name, cards), copies


def _lists_a_card(text: str, cards: Cards) -> bool:
    try:
        return bool(_entry(text, cards))
    except _NoCard:
        return False


@cache
def _slugs() -> dict[str, str]:
    return {form: slug for slug, name in NAMES.items() for form in spellings(name)}


def _slug(name: str, cards: Cards) -> str:
    if (slug := _slugs().get(folded(name), "")) not in cards:
        raise _NoCard(name)
    return slug


def _resembled_card(text: str, cards: Cards) -> str | None:
    """The card that this text was probably meant to list. "Picket rush" is a title, and "Pikcet" is not."""
    names = {form: card.name for card in cards.values() for form in spellings(card.name)}
    text = folded(text[:200])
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
