import pytest

from games.core.engine import KitError
from games.titles.planetoria.rules import GAME, decks
from games.titles.planetoria.rules.sets import NEWEST

OPTIONS = GAME.settle(2, {})
AUREL = GAME.kits["Aurel Bulwark"]


def refusal(kit):
    with pytest.raises(KitError) as refused:
        GAME.check_kit(kit, OPTIONS)
    return str(refused.value)


@pytest.mark.parametrize("name", GAME.kits)
def test_a_starter_uses_all_its_points_and_can_be_named(name):
    deck = decks.read_deck(GAME.kits[name], NEWEST)
    assert [decks.points(deck, kind, NEWEST) for kind in ("ship", "strategy")] == [30, 30]
    assert GAME.check_kit(f" {name.upper()} ", OPTIONS) == GAME.kits[name]


def test_no_kit_means_the_first_starter():
    assert GAME.check_kit("", OPTIONS) == AUREL


@pytest.mark.parametrize(
    ("kit", "message"),
    [
        (AUREL + "1 Dart", "The ships add up to 31 level points, and the limit is 30."),
        (AUREL + "1 Graft", "The strategies add up to 31 level points, and the limit is 30."),
        (
            AUREL.replace("3 Lancer", "5 Lancer").replace("7 Picket", ""),
            "Lancer has 5 copies, and the limit at level 2 is 4.",
        ),
        ("Umbra\nWarforge\n8 Dart\n8 Wisp\n3 Graft", "A deck needs 22 to 62 cards, and this one has 21."),
        (AUREL + "Umbra", "A deck needs exactly one planet, and this one has 2."),
        (
            AUREL.replace("1 Lantern of Dawn", ""),
            "A deck needs exactly one mothership, and this one has none.",
        ),
        ("1 Halcyon\n\n3 Lanser", "Line 3: no card is called “Lanser”. Did you mean Lancer?"),
        ("x" * 10_001, "A deck list can have at most 10,000 characters."),
    ],
    ids=lambda value: value[-24:],
)
def test_each_limit_has_a_plain_message(kit, message):
    assert refusal(kit) == message


@pytest.mark.parametrize("line", ["-1 Picket", "1.5 Picket", "99999999999 Picket", "3", "\x00"])
def test_a_line_that_is_no_card_is_refused(line):
    assert refusal(line).startswith("Line 1: no card is called")


@pytest.mark.parametrize(
    "text",
    [
        "3 Dry Dock",
        "3x Dry Dock",
        "3X DRY DOCK",
        "3 x dry dock",
        "3× Dry  Dock ",
        "Dry Dock x3",
        "3\tDry Dock",
        "3,Dry Dock",
        "Dry Dock;3",
        "3\u00a0Dry\u00a0Dock",
        "\ufeff3 Dry Dock\r\n\r\n",
        "# Repairs\n2 Dry Dock  # cheap\nDry Dock\n0 Picket",
    ],
)
def test_a_list_as_people_type_it(text):
    assert decks.read_deck(text, NEWEST) == {"dry-dock": 3}


def test_the_order_of_lines_does_not_matter():
    assert GAME.check_kit("\n".join(reversed(AUREL.splitlines())), OPTIONS) == AUREL
