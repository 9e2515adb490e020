"""What holds in every position. Tests check it at each move, and so does reading a stored start."""

from itertools import chain, pairwise

from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS, EFFECT_CARDS, LEVELS
from games.titles.moon.rules.rounds import drafted_sheet
from games.titles.moon.rules.scoring import standing
from games.titles.moon.rules.state import State
from games.titles.moon.rules.zones import marks_in


def check(state: State) -> None:
    public, adventure = state.public, ADVENTURES[state.public.adventure]
    cards = chain(*state.piles, *public.used, public.showing, public.astra, public.removed)
    assert sorted(cards) == [*range(len(CARDS)), *(EFFECT_CARDS if public.solo else ())]
    assert len(state.drafts) == len(public.seats)
    assert len(public.sheets) == adventure.seating.sheet_count(len(public.seats))
    assert len({drafted_sheet(public, seat) for seat in public.seats}) == len(public.seats)
    assert public.level in LEVELS
    assert set(public.lowered) <= set(public.missions) <= set(adventure.missions)
    sides = [side for seat in public.seats for side in adventure.seating.sides(public, seat)]
    for sheet in (*sides, *(draft.sheet for draft in state.drafts)):
        assert len(sheet.spaces) == len(adventure.spaces)
        assert 0 <= sheet.errors <= adventure.error_boxes
        for zone in adventure.zones(sheet):
            numbers = [mark for mark in marks_in(zone, sheet.spaces) if isinstance(mark, int)]
            assert all(low < high for low, high in pairwise(numbers))
    assert standing(state.public).over == (not state.waiting())
