"""Made-up positions. Unless a test says otherwise: set 1, round 3, the starter's turn, 50 energy each."""

from collections import Counter

from msgspec.structs import replace

from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, IllegalEntry, Match
from games.titles.planetoria.rules import GAME, decks
from games.titles.planetoria.rules.sets import NEWEST, SETS
from games.titles.planetoria.rules.state import Piece, Side, State
from games.titles.planetoria.rules.view import cards_of

PLAYABLE = tuple(sorted(slug for slug, card in SETS["1"].items() if card.level))


def card(slug, card_set="1", **marks):
    return replace(Piece.new(SETS[card_set][slug]), **marks)


def wall(*fields):
    return {field: unit(1) for field in fields}


def hidden(slug, card_set="1"):
    return card(slug, card_set, face_up=False)


def unit(attack, shield=0, life=5, slug="picket", **marks):
    """A unit with these values, which are also its maximum unless the marks say otherwise."""
    values = {"attack": attack, "shield": shield or 0, "max_shield": shield, "life": life, "max_life": life}
    return card(slug, **values | marks)


def mothership(attack=7, shield=8, life=14, **marks):
    return unit(attack, shield, life, "lantern-of-dawn", **marks)


def planet(shield=7, life=38, **marks):
    return unit(None, shield, life, "halcyon", **{"max_life": 38} | marks)


def side(fields, deck, energy):
    fields = {"P": planet(), **fields}
    if not any(piece.kind == "mothership" for piece in fields.values()):
        fields["M"] = mothership()
    armed = {field: 1 for field, piece in fields.items() if NEWEST[piece.cards[0]].counter}
    return Side(fields, tuple(sorted(deck)), 0, energy, thresholds=armed)


class Position:
    """Seat 0 has `own` and seat 1 `enemy`. Counters are armed with threshold 1."""

    def __init__(
        self,
        own=None,
        enemy=None,
        *,
        deck=("picket",),
        energy=50,
        turn=6,
        ask=False,
        beginner=False,
        card_set="1",
    ):
        sides = [side(own or {}, deck, energy), side(enemy or {}, ("picket",), 50)]
        self.state = State(card_set, beginner, ask, sides, turn)
        for seat, each in enumerate(sides):
            each.size = len(cards_of(self.state, seat))
            if ask:
                each.thresholds.clear()
        self.own, self.enemy = sides
        self.match = Match(GAME, 2, self.state, SeededChance("test"))
        self.events = []

    def play(self, *moves):
        for move in moves:
            (seat,) = self.match.to_move
            self.events += self.match.apply(Entry(seat=seat, move=move))
            GAME.check(self.state)
        return self

    def refusal(self, move):
        """Why the move is refused, having checked that it is and that it changes nothing."""
        before = GAME.copy(self.state)
        try:
            self.play(move)
        except IllegalEntry as refused:
            assert self.state == before
            return str(refused)
        raise AssertionError(f"{move!r} was allowed")

    def scrapped(self, *slugs):
        self.own.scrap(*slugs)
        self.own.size += len(slugs)
        return self

    @property
    def moves(self):
        return self.match.legal_moves(self.match.to_move[0])

    def is_final(self, move):
        assert move in self.moves
        return GAME.is_final(GAME.view(self.state, self.match.to_move[0]), move)


def values(piece):
    return piece.attack, None if piece.max_shield is None else piece.shield, piece.life


def random_deck(rng, cards=NEWEST):
    """Any legal deck, of mixed species."""
    playable = sorted(slug for slug, card in cards.items() if card.level)
    while True:
        deck = Counter(
            rng.choice([slug for slug, card in cards.items() if card.kind == kind])
            for kind in decks.KINDS[:2]
        )
        for slug in rng.choices(playable, k=rng.randint(20, 90)):
            card = cards[slug]
            fits = decks.points(deck, card.kind, cards) + card.level <= decks.MAX_POINTS
            if fits and deck[slug] < decks.MAX_COPIES[card.level]:
                deck[slug] += 1
        if not decks.problems(deck, cards):
            return decks.write_deck(deck, cards)
