"""What one seat may see, and a world that fits it."""

from random import Random

from msgspec import Struct

from games.core.engine import SeatNumber
from games.core.engine.chance import SampledChance
from games.titles.moon.rules import deal, rounds
from games.titles.moon.rules.state import Draft, Public, State


class View(Struct):
    seat: SeatNumber | None
    public: Public
    draft: Draft | None  # The seat's own. A spectator has none.
    waiting: tuple[SeatNumber, ...]  # Who is still thinking.
    unseen: list[list[int]]  # The face-down cards, sorted: anyone who counts cards knows these.


def view(state: State, seat: SeatNumber | None) -> View:
    draft = None if seat is None else state.drafts[seat].copy()
    return View(seat, state.public.copy(), draft, state.waiting(), deal.unseen(state))


def sample(view: View, rng: Random) -> State:
    """The cards are shuffled anew. A rival has done nothing yet or, if it has confirmed, nothing at all."""
    public = view.public.copy()
    state = State(public, [], deal.shuffled_piles(public, view.unseen, SampledChance(rng)))
    rounds.open_step(state, public.phase)
    for seat, draft in enumerate(state.drafts):
        draft.done = seat not in view.waiting
    if view.seat is not None and view.draft is not None:
        state.drafts[view.seat] = view.draft.copy()
    return state
