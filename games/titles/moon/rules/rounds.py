"""Runs an adventure's steps, round after round. Drafts are revealed when the last seat confirms."""

from functools import cache

from msgspec.structs import replace

from games.core.engine import Chance, Event, Move, Options, SeatNumber
from games.core.wording import gettext as _
from games.titles.moon.rules import deal, moves, steps
from games.titles.moon.rules.adventure import Adventure
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS, EFFECT_CARDS, LETTERS
from games.titles.moon.rules.state import ASTRA, Decision, Draft, Public, State, is_astras
from games.titles.moon.rules.step import PlayerStep, Step


def setup(seats: int, options: Options, chance: Chance) -> State:
    adventure = ADVENTURES[options["adventure"]]
    public = Public(
        adventure=options["adventure"],
        level=int(options["level"]),
        assisted=options["help"] == "yes",
        missions=[f"{letter}{chance.roll(2)}" for letter in LETTERS],
        sheets=[adventure.blank_sheet() for _number in range(adventure.seating.sheet_count(seats))],
        turns=[0] * seats,
        used=[],
        crosses_by_hand=False,
    )
    cards = [*range(len(CARDS)), *(EFFECT_CARDS if public.solo else ())]
    state = State(public, [], deal.shuffled_piles(public, [cards], chance))
    public.used = [[] for _pile in state.piles]
    if not public.solo:
        public.showing = [chance.draw(pile) for pile in state.piles]
    events = _run_from(state, next(iter(_steps(adventure).values())), chance)
    state.opening_events = _for_the_log(public, [event for event in events if event.kind == "reveal"])
    return state


def current_step(public: Public) -> PlayerStep:
    step = _steps(ADVENTURES[public.adventure]).get(public.phase)
    assert isinstance(step, PlayerStep)
    return step


def prompt(public: Public, seat: SeatNumber, draft: Draft) -> str:
    """What the seat has to do next."""
    if draft.decisions:
        return _(moves.question(public, draft).prompt)
    return current_step(public).prompt(public, seat, draft)


def legal_moves(public: Public, seat: SeatNumber, draft: Draft) -> list[Move]:
    if draft.done:
        return []
    if draft.decisions:
        return moves.answers(public, draft)
    return ["confirm", *current_step(public).moves(public, seat, draft)]


def play(state: State, seat: SeatNumber, move: Move, chance: Chance) -> list[Event]:
    public, draft = state.public, state.drafts[seat]
    if draft.decisions:
        moves.answer(public, draft, move)
    elif move == "confirm":
        draft.done = True
    else:
        current_step(public).play(public, draft, move)
    return [] if state.waiting() else close_step(state, chance)


def drafted_sheet(public: Public, seat: SeatNumber) -> int:
    """The number of the sheet that the seat's draft is of."""
    seating = ADVENTURES[public.adventure].seating
    if current_step(public).on_home_sheet:
        return seating.sheets_of(public, seat)[0]
    return seating.active_sheet(public, seat)


def preview(public: Public, seat: SeatNumber, draft: Draft) -> Public:
    """The table as it would be with this one draft on it. It shares the rest with `public`: only read it."""
    public = replace(public, sheets=[*public.sheets])
    ADVENTURES[public.adventure].seating.store(public, drafted_sheet(public, seat), seat, draft.sheet)
    return public


def open_step(state: State, name: str) -> None:
    """Hand every seat a fresh draft. Those with no real choice are done already."""
    public = state.public
    public.phase, state.drafts = name, []
    step, seating = current_step(public), ADVENTURES[public.adventure].seating
    for seat in public.seats:
        number = drafted_sheet(public, seat)
        side = seating.side(public, number, seat)
        draft = Draft(side.copy(), [Decision(verb) for verb in reversed(step.verbs(public, seat))])
        draft.side = seating.sheets_of(public, seat).index(number)
        moves.make_forced_moves(public, draft)
        draft.done = not step.has_choice(public, seat, draft)
        state.drafts.append(draft)


def close_step(state: State, chance: Chance) -> list[Event]:
    """Reveal every draft, and go on to the next decision."""
    step = current_step(state.public)
    events, state.opening_events = _reveal(state, step), []
    events += _run_from(state, _after(state.public, step, ran=True), chance)
    return _for_the_log(state.public, events)


def _for_the_log(public: Public, events: list[Event]) -> list[Event]:
    """Each event names its adventure, since the board words it long after, without the table."""
    return [replace(event, facts={**event.facts, "adventure": public.adventure}) for event in events]


@cache
def _steps(adventure: Adventure) -> dict[str, Step]:
    listed = adventure.steps(steps.COMMON)
    by_name = {step.name: step for step in listed}
    assert len(by_name) == len(listed), "A stored game finds its step by name, so no two may share one."
    return by_name


def _after(public: Public, step: Step, *, ran: bool) -> Step:
    by_name = _steps(ADVENTURES[public.adventure])
    if ran and (name := step.go_to(public)):
        return by_name[name]
    listed = [*by_name.values()]
    return listed[(listed.index(step) + 1) % len(listed)]


def _run_from(state: State, step: Step, chance: Chance) -> list[Event]:
    """Run steps until one has to wait for a seat, or the game is over."""
    public, events = state.public, []
    while True:
        if due := step.is_due(public):
            events += step.begin(state, chance)
        if due and isinstance(step, PlayerStep):
            open_step(state, step.name)
            if state.waiting() or isinstance(step, steps.Over):
                for seat in state.waiting():
                    public.turns[seat] += step.new_turn
                return events
            events += _reveal(state, step)
        step = _after(public, step, ran=due)


def _reveal(state: State, step: PlayerStep) -> list[Event]:
    public = state.public
    events = [
        Event(
            "reveal", ASTRA if is_astras(draft.notes) else seat, {"round": public.round, "notes": draft.notes}
        )
        for seat, draft in enumerate(state.drafts)
        if draft.notes
    ]
    events += step.close(public, state.drafts)
    for seat, draft in enumerate(state.drafts):
        ADVENTURES[public.adventure].seating.store(public, drafted_sheet(public, seat), seat, draft.sheet)
    return events
