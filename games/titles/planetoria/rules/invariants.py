"""What holds in every position. Tests check it at each move, and so does reading a stored start."""

from collections import Counter

from games.titles.planetoria.rules import decks
from games.titles.planetoria.rules.opening import playable_part
from games.titles.planetoria.rules.state import BATTLE, FIELDS, LANDING, MAX_ENERGY, State
from games.titles.planetoria.rules.view import cards_of


def check(state: State) -> None:
    assert len(state.sides) == 2
    for seat, side in enumerate(state.sides):
        cards = cards_of(state, seat)
        assert len(cards) == side.size <= decks.MAX_CARDS
        assert all(slug in state.cards for slug in (*cards, *side.shown))
        assert 0 <= side.energy <= MAX_ENERGY
        assert side.fields["P"].kind == "planet"
        assert all(state.cards[side.fields[field].cards[0]].counter for field in side.thresholds)
        assert playable_part(side.opening, Counter(cards), state.cards) == side.opening
        assert all(placement.field in BATTLE + LANDING for placement in side.opening)
        for field, piece in side.fields.items():
            assert field in FIELDS
            assert not (side.landing_closed and field in LANDING)
            assert all(state.cards[slug].kind == piece.kind for slug in piece.cards)
            assert 0 <= piece.shield <= (piece.max_shield or 0)
            assert piece.life <= piece.max_life
            assert piece.life > 0 or piece.kind == "strategy" or (field, state.ending) == ("P", "planet")
