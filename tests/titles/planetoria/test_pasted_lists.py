import re
from random import Random

import pytest

from games.core.engine import KitError
from games.titles.planetoria.rules import GAME, decks
from games.titles.planetoria.rules.sets import NEWEST

AUREL = decks.read_deck(GAME.kits["Aurel Bulwark"], NEWEST)


def listed(row):
    return "".join(row.format(n=n, name=NEWEST[slug].name, card=NEWEST[slug]) for slug, n in AUREL.items())


def by_kind(heading, row="{n} {name}\n"):
    text = ""
    for kind, title in zip(decks.KINDS, ("Planet", "Mothership", "Ships", "Strategies"), strict=True):
        mine = {NEWEST[slug].name: n for slug, n in AUREL.items() if NEWEST[slug].kind == kind}
        text += heading.format(title=title, n=sum(mine.values()))
        text += "".join(row.format(n=n, name=name) for name, n in mine.items()) + "\n"
    return text


PLAIN = listed("{n} {name}\n")
PASTED = {
    "two columns": listed("{name}\t{n}\r\n"),
    "the count last": listed("{name} {n}\n"),
    "the count in brackets": listed("{name} ({n})\n"),
    "a colon": listed("{name}: {n}\n"),
    "a dash": listed("{n} - {name}\n"),
    "a note on each card": listed("{n} {name} (level {card.level})\n"),
    "a title": "Shields up!\n" + PLAIN,
    "a starter's name as the title": "Aurel Bulwark\n\n" + PLAIN,
    "a title that names a card": "Picket rush\nby ada, 2026\n" + PLAIN,
    "a title with a number": "Season 3\n" + PLAIN,
    "Deck": "Deck\n" + PLAIN,
    "a header": "Count,Name\n" + listed("{n},{name}\n"),
    "a header the other way round": "Card\tQty\n" + listed("{name}\t{n}\n"),
    "quoted cells, empty ones and a total": '"Name";"Count";\n'
    + listed('"{name}";"{n}";\n')
    + ";;\nTotal;42;",
    "more columns": "Name,Kind,Level,Copies\n" + listed("{name},{card.kind},{card.level},{n}.0\n"),
    "a column of kinds": listed("{card.kind}\t{name}\t{n}\n"),
    "headings with colons": by_kind("{title}:\n"),
    "headings with counts": by_kind("{title} ({n})\n"),
    "a line for each kind": by_kind("{title}: ", "{n} {name}, "),
    "a heading of one's own": PLAIN.replace("2 Tender", "Support:\n2 Tender"),
    "one line in a chat": listed("{n}x {name}, "),
    "Markdown": by_kind("**{title}**\n---\n", "- {n}x {name}\n"),
    "a Markdown table": "| Count | Card |\n|--:|---|\n" + listed("| {n} | {name} |\n"),
    "a code block, quoted": "```text\n" + listed("> {n} {name}\n") + "```",
    "BBCode": by_kind("[b]{title}[/b]\n[list]\n", "[*]{n} [card]{name}[/card]\n") + "[/list]",
    "bullets and invisible marks": listed("\u200e• {n} {name}\n"),
}


@pytest.mark.parametrize("form", PASTED)
def test_a_pasted_list_reads_as_the_clean_one(form):
    assert decks.read_deck(PASTED[form], NEWEST) == AUREL


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Halcion", "Halcyon"),
        ("Pikcet 3", "Picket"),
        ("Pikcet\t3", "Picket"),
        ("Lanser:", "Lancer"),
        ("Lantern", "Lantern of Dawn"),
        ("three Picket", "Picket"),
        ("Planet: Halcion", "Halcyon"),
        ("ada: 3 Picket", "Picket"),
        ("Picket 1.5", "Picket"),
    ],
)
def test_a_misspelt_card_is_refused_even_where_a_title_could_stand(line, meant):
    with pytest.raises(KitError, match=rf"Line 1: .* Did you mean {meant}\?"):
        decks.read_deck(f"{line}\n{PLAIN}", NEWEST)


def test_no_card_with_one_slip_of_the_finger_passes_for_a_title():
    rng = Random(1)
    for card in NEWEST.values():
        name, at = card.name, rng.randrange(len(card.name) - 1)
        swapped = name[:at] + name[at + 1] + name[at] + name[at + 2 :]
        for slip in {swapped, name[:at] + name[at + 1 :], name[:at] + "q" + name[at + 1 :]} - {name}:
            with pytest.raises(KitError, match="Line 1"):
                decks.read_deck(f"{slip}\n{PLAIN}", NEWEST)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 Lightning Bolt\nPicket", "Line 1: no card is called “Lightning Bolt”."),
        ("Zebra\t3\nPicket\t3", "Line 1: no card is called “Zebra”. If the line is only a note, put #"),
        ("Picket\nHave fun", "Line 2: no card is called “Have fun”. If the line is only a note, put #"),
        ("Picket\nSideboard:\nDart", "Line 2: no card is called “Sideboard:”."),
        ("NaN,Picket\n2,Tender", "Line 1: no card is called “NaN”. If it is a count, write it in digits."),
        ("Picket\t#N/A\nTender\t2", "Line 1: no card is called “#N/A”."),
        ("#REF!,Picket\n2,Tender", "Line 1: no card is called “#REF!”."),
        ("Just a title", "Line 1: no card is called “Just a title”."),
        ("Picket\t1\t3", "Line 1: it is not clear which number counts which card."),
    ],
)
def test_what_is_neither_a_card_nor_a_heading_is_refused_with_advice_that_fits(text, message):
    with pytest.raises(KitError, match=re.escape(message)):
        decks.read_deck(text, NEWEST)


def numbered(lines, mark="."):
    return "".join(f"{number}{mark} {line}\n" for number, line in enumerate(lines, 1))


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(numbered(NEWEST[slug].name for slug in AUREL.elements()), id="a line for each copy"),
        pytest.param(numbered(PLAIN.splitlines(), ")"), id="with counts"),
        pytest.param(numbered(listed("{name} x{n}\n").replace(" x1\n", "\n").splitlines()), id="some counts"),
    ],
)
def test_line_numbers_are_passed_over_where_they_cannot_be_counts(text):
    assert decks.read_deck(text, NEWEST) == AUREL


@pytest.mark.parametrize("text", ["3. Picket", "1. Picket\n2. Tender", listed("{n}. {name}\n")])
def test_a_number_that_may_be_a_count_or_a_line_number_is_not_guessed(text):
    with pytest.raises(KitError, match=r"Line 1: it is not clear whether \d numbers the line or counts"):
        decks.read_deck(text, NEWEST)
