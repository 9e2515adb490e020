"""A table whose cards and sheets a test sets up directly."""

from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, Match
from games.titles.moon.rules import GAME, rounds, scoring
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS, EFFECT_CARDS
from games.titles.moon.rules.moves import solo_bonuses
from games.titles.moon.rules.state import Draft, X

P, Q, S = range(3)


def card(text):
    """The id of a card such as "7 water", or of an effect card by its letter."""
    if text in EFFECT_CARDS.values():
        return len(CARDS) + "ABC".index(text)
    number, action = text.split()
    return CARDS.index((int(number), action))


def marks(text):
    """The spaces of a line such as "2 4 X / . 9". Walls are left out."""
    words = [word for word in text.split() if word not in "/|*"]
    return [None if word in ".-" else X if word == X else int(word) for word in words]


class Table:
    def __init__(self, adventure, seats=2, missions=None, level=1, seed="test"):
        options = GAME.settle(seats, {"adventure": adventure, "level": level})
        self.match = Match.start(GAME, [""] * seats, options, SeededChance(seed))
        self.adventure = ADVENTURES[str(adventure)]
        self.events = []
        if missions is not None:
            self.public.missions = missions.split()

    @property
    def state(self):
        return self.match.state

    @property
    def public(self):
        return self.state.public

    def sheet(self, seat=P):
        """The sheet as everyone sees it. Change it, then call `offer`."""
        return self.public.sheets[seat]

    def draft(self, seat=P):
        return self.state.drafts[seat]

    def put(self, seat, **spaces):
        for name, mark in spaces.items():
            self.sheet(seat).spaces[self.adventure.spaces.index(name.removeprefix("s"))] = mark

    def settle(self, seat=P):
        """Apply the automatic effects of what was put on the sheet."""
        self.adventure.update(Draft(self.sheet(seat)))

    def offer(self, *pairs):
        """Begin the round again with these pairs, the last repeated; solo, with these three cards."""
        pairs = [*pairs, pairs[-1], pairs[-1]][:3]
        if self.public.solo:
            self.public.showing = [card(text) for text in pairs]
        else:
            for stack, (number, action) in enumerate(map(str.split, pairs)):
                self.public.showing[stack] = [each.number for each in CARDS].index(int(number))
                self.public.used[stack][-1] = [each.action for each in CARDS].index(action)
        rounds.open_step(self.state, "write")
        return self

    def moves(self, seat=P):
        return self.match.legal_moves(seat)

    def spaces_for(self, pair, seat=P):
        return [move.split()[3] for move in self.moves(seat) if move.startswith(f"write {pair} ")]

    def play(self, seat, *moves):
        for move in moves:
            self.events += self.match.apply(Entry(seat=seat, move=move))
        return self.draft(seat).sheet

    def finish(self):
        """Everyone confirms. Whoever has not begun passes, which no real player can do."""
        for seat in self.state.waiting():
            if not self.draft(seat).notes:
                self.draft(seat).decisions.clear()
            self.play(seat, "confirm")

    def sections(self, seat=P):
        return scoring.sections(self.public)[seat]

    def standing(self):
        return GAME.standing(self.state)

    def solo_bonuses(self):
        return solo_bonuses(self.public, self.draft())

    def draw_next(self, *cards):
        """Put these on top of the solo deck, to be drawn in this order."""
        self.state.piles[0] += [card(text) for text in reversed(cards)]
