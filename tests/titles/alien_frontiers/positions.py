"""Positions laid out by hand, and played through the same checks as a real table."""

from games.core.engine.chance import SeededChance
from games.titles.alien_frontiers.rules import GAME
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules.state import Player, Ship, Turn
from games.titles.alien_frontiers.rules.view import unseen_cards

A, B, C, D = range(4)


class LoadedDice(SeededChance):
    """Rolls the values in `coming` first."""

    def __init__(self):
        super().__init__("loaded")
        self.coming = []

    def roll(self, sides=6):
        return self.coming.pop(0) if self.coming else super().roll(sides)


class Table:
    """A is to act with these dice. Fleets are 3, or as many as are shown; all else is empty."""

    def __init__(self, dice=(), *, seats=4, fuel=0, ore=0, cards=(), fleet=3):
        self.chance = LoadedDice()
        self.state = state = GAME.setup([""] * seats, GAME.settle(seats, {}), self.chance)
        state.players = [Player(state.colonies_each) for _ in range(seats)]
        state.display, state.discards, state.turn = (), (), Turn()
        for number in range(box.SHIPS_EACH):
            state.ships[number] = Ship(number, A, box.BAY if number < fleet else box.STOCK)
        for number, value in enumerate(dice):
            state.ships[number] = Ship(number, A, box.UNPLACED, value)
        self.give(A, *cards, fuel=fuel, ore=ore)

    @property
    def me(self):
        return self.state.players[A]

    @property
    def resources(self):
        return self.me.fuel, self.me.ore

    @property
    def dice(self):
        return sorted(ship.value for ship in self.state.ships_at(box.UNPLACED))

    @property
    def scores(self):
        return GAME.standing(self.state).scores

    @property
    def moves(self):
        return GAME.legal_moves(self.state, self.state.active)

    @property
    def view(self):
        return GAME.view(self.state, self.state.active)

    def give(self, seat, *cards, fuel=0, ore=0):
        player = self.state.players[seat]
        player.cards, player.fuel, player.ore = player.cards + cards, player.fuel + fuel, player.ore + ore
        return self.piles(self.state.display, self.state.discards)

    def piles(self, display=(), discards=()):
        self.state.display, self.state.discards = tuple(display), tuple(discards)
        self.state.deck = unseen_cards(self.state)
        return self

    def _free_dock(self, seat, place):
        first = seat * box.HUB_DOCKS if place == box.HUB else 0
        taken = {ship.dock for ship in self.state.ships_at(place)}
        return min(set(range(first, 20)) - taken) if place in box.FACILITIES else 0

    def put(self, seat, place, *values):
        """Dock a seat's ships: those in the Bay first, then new ones from the stock."""
        for value in values:
            ships = self.state.coloured_ships(seat)
            number = next(s.number for source in (box.BAY, box.STOCK) for s in ships if s.place == source)
            self.state.ships[number] = Ship(number, seat, place, value, self._free_dock(seat, place))
        return self

    def relic(self, seat, place, value):
        self.settle(seat, box.BURROUGHS)
        dock = self._free_dock(seat, place)
        self.state.ships[-1] = Ship(self.state.relic.number, seat, place, value, dock, relic=True)
        return self

    def settle(self, seat, *territories):
        for territory in territories:
            counts = self.state.colonies[territory]
            self.state.colonies[territory] = tuple(n + (owner == seat) for owner, n in enumerate(counts))
            self.state.players[seat].supply -= 1
        return self

    def hub(self, circle):
        self.me.supply -= 1
        self.me.circle = circle
        return self

    def field(self, field, territory):
        self.state.fields[field] = territory
        return self

    def play(self, *moves):
        for move in moves:
            assert move in self.moves, GAME.why_not(self.view, move)
            self.events = GAME.play(self.state, self.state.active, move, self.chance)
            GAME.check(self.state)
        return self

    def refuses(self, move, because):
        return move not in self.moves and because in GAME.why_not(self.view, move)

    def next_turn(self, *roll):
        """Let the others pass without touching anything, and roll A's ships."""
        state = self.state
        for ship in state.ships_at(box.UNPLACED):
            state.ships[ship.number] = Ship(ship.number, ship.owner, box.BAY, relic=ship.relic)
        state.active = len(state.players) - 1
        self.chance.coming = [*roll]
        return self.play("end")
