"""What holds in every position. Tests check it at each move, and so does reading a stored start."""

from collections import Counter

from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules.moves import legal_moves
from games.titles.alien_frontiers.rules.state import NOBODY, Landing, State, Warp
from games.titles.alien_frontiers.rules.territories import has_bonus


def check(state: State) -> None:
    assert len(state.players) in box.COLONIES
    assert 0 <= state.active < len(state.players)
    assert 1 <= state.round <= box.LAST_ROUND
    assert all(player.fuel >= 0 and player.ore >= 0 for player in state.players)
    _check_ships(state)
    _check_planet(state)
    _check_cards(state)
    assert state.over or legal_moves(state)


def _check_ships(state: State) -> None:
    seats = len(state.players)
    assert [ship.number for ship in state.ships] == [*range(seats * box.SHIPS_EACH + 1)]
    assert [ship for ship in state.ships if ship.relic] == [state.relic]
    assert all(ship.owner == ship.number // box.SHIPS_EACH for ship in state.ships[:-1])
    assert all(state.fleet(seat) >= box.STARTING_FLEET for seat in range(seats))
    assert (state.relic.owner == NOBODY) == (state.relic.place == box.STOCK)
    assert state.relic.owner == NOBODY or has_bonus(state, state.relic.owner, box.BURROUGHS)
    assert bool(state.ships_at(box.WARPING)) == isinstance(state.step, Warp)

    docked = [ship.name for ship in state.ships if ship.place in box.FACILITIES]
    assert len(set(docked)) == len(docked), "one ship a dock"
    for ship in state.ships:
        assert ship.value in range(0 if ship.place in (box.STOCK, box.BAY) else 1, 7)
        if ship.place in (box.UNPLACED, box.WARPING):
            assert ship.owner == state.active
        elif ship.place not in (box.STOCK, box.BAY):
            tracks = seats if ship.place == box.HUB else 1
            assert ship.dock in range(box.FACILITIES[ship.place].docks[seats] * tracks)


def _check_planet(state: State) -> None:
    assert state.colonies.keys() == box.TERRITORIES.keys()
    assert all(len(counts) == len(state.players) and min(counts) >= 0 for counts in state.colonies.values())
    assert all(field in box.FIELDS and place in box.TERRITORIES for field, place in state.fields.items())
    assert state.colonies_each in (box.COLONIES[len(state.players)], box.LONG_GAME_COLONIES)
    for seat, player in enumerate(state.players):
        landed = sum(counts[seat] for counts in state.colonies.values())
        landing = state.step == Landing(seat)
        assert player.supply >= 0
        assert 0 <= player.circle <= box.LAST_CIRCLE
        assert player.colonies_left + landing + landed == state.colonies_each
        assert state.over or landed < state.colonies_each


def _check_cards(state: State) -> None:
    held = [card for player in state.players for card in player.cards]
    everywhere = Counter([*state.deck, *state.display, *state.discards, *held])
    assert everywhere == Counter(box.full_deck(helmets=state.helmets))
    assert len(state.display) <= box.DISPLAY_SIZE
    assert all(len(set(player.cards)) == len(player.cards) for player in state.players)
