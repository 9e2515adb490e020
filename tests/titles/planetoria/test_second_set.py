"""Card set 2: its pool, and the limits on its planets."""

from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

from games.core.bots.planner import normal, quick, rush
from games.core.engine import KitError, records
from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, Match
from games.titles.planetoria.bot.trials import STARTER_DECKS, Arena, NamedDeck, with_suggested_opening
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.card_text import card_text
from games.titles.planetoria.rules.decks import read_deck
from games.titles.planetoria.rules.effects import target_choices
from games.titles.planetoria.rules.limits import damage_limit
from games.titles.planetoria.rules.sets import SETS
from games.titles.planetoria.rules.state import BATTLE, FIRST_TURN
from tests.titles.planetoria.positions import Position, card, hidden, unit

CARDS = SETS["2"]
OPTIONS = GAME.settle(2, {"cards": "2"})
PLANETS = [slug for slug, each in CARDS.items() if each.kind == "planet"]
FIRST_TURN_WIN = Path(__file__).parents[2] / "records/planetoria-first-turn-win.json"


def position(own=None, enemy=None, **rest):
    return Position(own, enemy, card_set="2", **rest)


def test_new_tables_play_set_2_and_a_record_that_names_no_set_is_of_set_1():
    assert GAME.settle(2, {})["cards"] == "2"
    record = records.read(FIRST_TURN_WIN.read_bytes())
    del record.options["cards"]
    state = records.replay(GAME, record).state
    assert (state.card_set, state.turn, state.ending) == ("1", FIRST_TURN, "planet")


def test_every_deck_of_set_1_stays_legal():
    for slug, old in SETS["1"].items():
        new = CARDS[slug]
        assert (new.number, new.name, new.kind, new.level) == (old.number, old.name, old.kind, old.level)


def test_a_card_of_set_2_is_named_when_set_1_refuses_it():
    kit = GAME.kits["Aurel Bulwark"].replace("Bastion", "Seraph")
    assert "1 Seraph" in GAME.check_kit(kit, OPTIONS)
    with pytest.raises(KitError, match=r"^Seraph is not in this card set\.$"):
        GAME.check_kit(kit, GAME.settle(2, {"cards": "1"}))


def test_a_deck_can_spend_all_its_ship_points_at_level_3():
    big = [each.name for each in CARDS.values() if (each.kind, each.level) == ("ship", 3)]
    kit = "\n".join(["Halcyon", "Warforge", *big[:10], "8 Torpedo", "8 Plating"])
    assert len(read_deck(GAME.check_kit(kit, OPTIONS), CARDS)) == 14


def is_as_good(card, other):
    """In every value, keyword and effect. A missing value is worse than any."""

    def values(each):
        return each.attack or 0, each.shield or 0, each.life, each.cloak, not each.open, not each.needs

    def covers(mine, theirs):
        effects = {effect.word: effect[1:] for effect in mine.effects}
        return (
            (mine.trigger, mine.target) == (theirs.trigger, theirs.target)
            and card.cost(mine) <= other.cost(theirs)
            and all(e.word in effects and at_least(effects[e.word], e[1:]) for e in theirs.effects)
        )

    def at_least(these, those):
        return all(this >= that for this, that in zip(these, those, strict=True))

    return at_least(values(card), values(other)) and all(
        any(covers(mine, theirs) for mine in card.abilities) for theirs in other.abilities
    )


def dominated(cards):
    return {
        (worse.slug, better.slug)
        for worse, better in permutations(cards.values(), 2)
        if (worse.kind, worse.level, worse.species) == (better.kind, better.level, better.species)
        and is_as_good(better, worse)
    }


def test_no_card_is_worse_in_every_way_than_another_of_its_level_and_species():
    frail = replace(CARDS["graft"], name="Frail", energy=9)
    assert dominated({**CARDS, "frail": frail}) == {("frail", "graft")}


@pytest.mark.parametrize("name", GAME.kits)
def test_every_starter_can_fuse(name):
    match = Match.start(GAME, [GAME.check_kit(name, OPTIONS)] * 2, OPTIONS, SeededChance("fuse"))
    ships = [CARDS[slug] for slug in match.state.own.deck if CARDS[slug].kind == "ship"]
    ships.sort(key=lambda ship: not (ship.use and "fuse" in ship.use.amounts))
    for ship, field in zip(ships, ("B1", "B2"), strict=False):
        match.apply(Entry(seat=0, move=f"place {ship.slug} {field}"))
    match.apply(Entry(seat=0, move=next(move for move in match.legal_moves(0) if move.endswith(" B1 B2"))))
    assert len(match.state.own.fields["B1"].cards) == 2


@pytest.mark.parametrize("slug", [slug for slug, each in CARDS.items() if each.use])
def test_every_effect_can_be_used_and_does_what_its_text_says(slug):
    played, worn = CARDS[slug], {"life": 1, "max_life": 30, "max_shield": 20, "corroded": 1}
    own = {"B1": unit(2, **worn), "B2": unit(2, **worn), "L1": unit(2, **worn)}
    own["P"] = card(slug if played.kind == "planet" else "halcyon", "2", life=1, shield=0)
    source = {"planet": "P", "mothership": "M", "ship": "B4", "strategy": "L5"}[played.kind]
    own.setdefault(source, card(slug, "2"))
    if played.needs:
        own["L4"] = card(next(s for s, c in CARDS.items() if c.element == played.needs), "2")
    game = position(own, {"B1": unit(3, 0, 20), "L1": hidden("torpedo", "2")}).scrapped("dart")
    game.play(" ".join(["use", source, *target_choices(game.state, played.use)[0]]))
    kinds = {event.kind for event in game.events}
    told = {"hit": "damage", "pierce": "damage", "reveal": "turn-up", "purge": "destroyed", "plus": "use"}
    assert {told.get(word, word) for word in played.use.amounts} <= kinds
    assert all(str(amount) in card_text(played) for amount in played.use.amounts.values() if amount)


def test_a_graft_adds_to_the_ship_that_it_fuses():
    _, _, shield, life = CARDS["graft"].use.effects[1]
    game = position({"B1": unit(2, 1, 3), "B2": unit(3, 2, 4)}, deck=["graft"]).play("use graft B1 B2")
    fused = game.own.fields["B1"]
    assert (fused.attack, fused.shield, fused.life, fused.max_life) == (5, 3 + shield, 7 + life, 7 + life)


def test_a_planet_loses_no_more_than_its_limit_in_a_turn():
    limit, planet = CARDS["halcyon"].limits.damage, card("halcyon", "2", shield=0)
    game = position({"B1": unit(limit - 1), "B2": unit(9), "B3": unit(9)}, {"P": planet})
    game.play("attack B1 P", "attack B2 P", "attack B3 P")
    harm = [(e.kind, e.facts.get("amount")) for e in game.events if e.kind != "attack"]
    assert harm == [("damage", limit - 1), ("damage", 1), ("unharmed", None)]
    assert game.play("end", "end", "attack B2 P").enemy.fields["P"].life == planet.life - 2 * limit


@pytest.mark.parametrize("beginner", ["no", "yes"])
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("planet", PLANETS)
def test_no_fleet_however_strong_destroys_an_unguarded_planet_before_round_3(planet, seat, beginner):
    """Each seat has two turns before round 3, and two turns' limits are less than any planet's life."""
    options = GAME.settle(2, {"cards": "2", "beginner": beginner})
    kit = GAME.check_kit(GAME.kits["Aurel Bulwark"].replace("Halcyon", CARDS[planet].name), options)
    match = Match.start(GAME, [kit, kit], options, SeededChance("bound"))
    state, limit = match.state, damage_limit(CARDS[planet], beginner == "yes")
    state.sides[seat].fields |= {field: unit(999) for field in state.battle}
    while state.turn // 2 < 3:
        attacks = [move for move in match.legal_moves(seat) if move.startswith("attack") and move[-1] == "P"]
        match.apply(Entry(seat=state.active, move=attacks[0] if attacks else "end"))
    target = state.sides[1 - seat].fields["P"]
    assert target.life == target.max_life - 2 * limit > 0


def test_a_third_strategy_waits_for_the_next_turn_and_a_units_effect_does_not():
    own = {"B1": unit(2), "B2": unit(2), "B3": card("gunboat", "2"), "L1": hidden("ion-lance", "2")}
    game = position(own, {"B1": unit(1, 0, 30)}, deck=["plating", "torpedo", "flame-prow"])
    game.play("use plating B1", "use torpedo B1")
    for move in ("use flame-prow B2", "use L1 B1"):
        assert game.refusal(move) == "You have used the 2 strategies that Halcyon allows in a turn."
    assert game.play("use B3 B1", "end", "end", "use flame-prow B2").own.fields["B2"].modification


def test_counters_fire_beyond_the_limit_on_strategies():
    counters = {field: hidden("deflector", "2") for field in ("L1", "L2", "L3")}
    game = position({field: unit(9) for field in BATTLE[:3]}, counters)
    game.play("attack B1 P", "attack B2 P", "attack B3 P")
    assert game.enemy.scrapyard == ("deflector",) * 3


@pytest.mark.parametrize("turn", [0, 6])
def test_a_player_fuses_once_a_turn_and_once_in_setup(turn):
    own = {"B1": unit(2), "B2": unit(2), "B3": unit(2), "B4": card("tender", "2")}
    game = position(own, deck=["graft"], turn=turn).play("use graft B1 B2")
    assert game.refusal("use B4 B3 B4") == "You have fused this turn, and Halcyon allows one fusion a turn."
    if game.state.in_setup:  # The other mothership is placed as its setup begins.
        game.enemy.put_in_deck(game.enemy.remove("M").cards[0])
    assert len(game.play("end", "end", "use B4 B3 B4").own.fields["B3"].cards) == 2


def test_the_first_turn_win_of_set_1_breaks_a_limit_of_set_2():
    record = records.read(FIRST_TURN_WIN.read_bytes())
    record.options["cards"] = "2"
    with pytest.raises(records.RecordError, match="allows one fusion a turn"):
        records.replay(GAME, record)


RUSH_DECK = NamedDeck("First-turn win", records.read(FIRST_TURN_WIN.read_bytes()).kits[0])


@pytest.mark.parametrize("deck", [*STARTER_DECKS, RUSH_DECK], ids=lambda deck: deck.name)
def test_a_mirror_match_outlasts_two_rounds_of_rushing(deck):
    bots = with_suggested_opening(quick(normal)), quick(rush)
    game = Arena(OPTIONS, "mirror").play((deck, deck), bots, last_round=2)
    assert (game.rounds, game.planet_destroyed) == (3, False)


def test_the_skarn_mirror_of_set_1_does_not():
    bots, skarn = (with_suggested_opening(quick(normal)), quick(rush)), STARTER_DECKS[1]
    game = Arena(GAME.settle(2, {"cards": "1"}), "mirror").play((skarn, skarn), bots, last_round=2)
    assert game.planet_destroyed
