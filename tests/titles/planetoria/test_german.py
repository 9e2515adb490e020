"""Planetoria's words in German, and deck lists in either language."""

import re
import sqlite3
import unicodedata
from collections import Counter
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.utils import translation

from games.core.engine import KitError, archives
from games.titles.planetoria.board import BOARD
from games.titles.planetoria.board.faces import MAX_TIP_LENGTH, printed
from games.titles.planetoria.rules import GAME, decks
from games.titles.planetoria.rules.sets import NAMES, NEWEST, SETS
from games.titles.planetoria.rules.spellings import spellings
from tests.site import DATABASE
from tests.titles.planetoria.positions import Position, hidden, planet, unit

KEPT = Path(__file__).parents[2] / "fixtures"
EVERY_CARD = Counter(dict.fromkeys(NEWEST, 2))


@pytest.fixture
def german():
    with translation.override("de"):
        yield


def spelt(text, umlauts):
    return text.lower().translate(str.maketrans(dict(zip("äöüß", umlauts, strict=True))))


@pytest.mark.parametrize("reader", ["en", "de"])
@pytest.mark.parametrize(
    "typed",
    [
        pytest.param(str, id="as shown"),
        pytest.param(str.upper, id="in capitals"),
        pytest.param(lambda text: unicodedata.normalize("NFD", text), id="decomposed"),
        pytest.param(lambda text: spelt(text, ["ae", "oe", "ue", "ss"]), id="umlauts spelt out"),
        pytest.param(lambda text: spelt(text, ["a", "o", "u", "ss"]), id="umlauts left out"),
    ],
)
def test_a_german_list_reads_whatever_the_readers_language(typed, reader):
    with translation.override("de"):
        text = decks.write_deck(EVERY_CARD, NEWEST, translated=True)
    assert "2 Plünderer" in text
    with translation.override(reader):
        assert decks.read_deck(typed(text), NEWEST) == EVERY_CARD


def test_no_two_cards_share_a_spelling():
    forms = Counter(form for name in NAMES.values() for form in spellings(name))
    assert max(forms.values()) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Mein Überfall\nRaumschiffe (3):\n3 Hülse\nStrategiekarten\n2x Dry Dock\nSumme: 5",
        "Nr.;Karte;Level;Stück\n1;Hülse;1;3,0\n2;Trockendock;1;2,0\n",
        "Raumschiff: 3 „Hülse“\nStrategie: Trockendock (2)",
    ],
)
def test_german_headings_and_spreadsheets_are_understood(text):
    assert decks.read_deck(text, NEWEST) == {"husk": 3, "dry-dock": 2}


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("3 Plündrer", "Zeile 1: Keine Karte heißt „Plündrer“. Meinst du Plünderer?"),
        ("drei Vorposten\nPfeil", "Meinst du Vorposten?"),
        ("Pfeil;#NV\nEgel;2", "Keine Karte heißt „#NV“."),
        ("Pfeil;#WERT!\nEgel;2", "Keine Karte heißt „#WERT!“."),
        ("Pfeil\nReserve:\nEgel", "Zeile 2"),
        ("Pfeil;1,5", "Zeile 1"),
    ],
)
def test_a_wrong_german_line_is_refused_in_german(german, text, refusal):
    with pytest.raises(KitError) as refused:
        decks.read_deck(text, NEWEST)
    assert refusal in str(refused.value)


def test_what_a_table_stores_is_english(german):
    english = GAME.kits["Myrrow Bloom"]
    shown = decks.write_deck(decks.read_deck(english, NEWEST), NEWEST, translated=True)
    for kit in (shown, "Blüte der Myrrow", "bluete der myrrow", "Myrrow Bloom"):
        assert GAME.check_kit(kit, GAME.settle(2, {})) == english


def test_the_log_declines_a_face_down_card(german):
    game = Position({"B1": unit(3), "B2": unit(2)}, {"P": planet(0), "B4": hidden("torpedo")})
    assert [
        BOARD.describe(event, ["Ada", "Ben"]) for event in game.play("join B1 B2", "strike B4").events
    ] == [
        "Ada greift eine verdeckte Karte (Ben, B4) von B1 und B2 aus mit Stärke 5 an.",
        "Die Karte von Ben auf B4 wird aufgedeckt: Torpedo.",
        "Torpedo (Ben, B4) wird zerstört.",
    ]


def test_a_cards_german_tip_has_its_whole_text_and_its_name_can_break(german):
    for face in (printed(card) for cards in SETS.values() for card in cards.values()):
        assert face.text in face.tip
        assert len(face.tip) <= MAX_TIP_LENGTH
        assert max(map(len, face.hyphenated.replace("\N{SOFT HYPHEN}", " ").split())) <= 10


@pytest.mark.parametrize("backup", sorted(KEPT.glob("*/site.zip")), ids=lambda path: path.parent.name)
def test_the_games_of_a_kept_backup_read_in_german(german, backup, tmp_path):
    with ZipFile(backup) as files, closing(sqlite3.connect(files.extract(DATABASE, tmp_path))) as database:
        query = (
            "SELECT frames FROM tables_archive JOIN tables_table ON id = table_id WHERE game = 'planetoria'"
        )
        frames = [frame for (packed,) in database.execute(query) for frame in archives.unpack(packed)]
    events = [event for frame in frames for event in frame.events if not event.kind.startswith("table-")]
    log = " ".join(BOARD.describe(event, ["Ada", "Ben"]) for event in events)
    assert "wird zerstört" in log
    assert not re.findall(r"\b(?:the|of|on|from|with|and|is|Picket|Halcyon|Cinder)\b|'s", log)
