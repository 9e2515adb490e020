"""Setting up, upkeep, and the end of a turn and of the game."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.core.engine import Event, Kit, Move, Options
from games.titles.planetoria.rules.combat import destroy, piece_event, pierce
from games.titles.planetoria.rules.decks import read_deck
from games.titles.planetoria.rules.opening import read_opening
from games.titles.planetoria.rules.placing import place
from games.titles.planetoria.rules.sets import SETS
from games.titles.planetoria.rules.state import (
    BATTLE,
    LANDING,
    LAST_ROUND,
    Field,
    Piece,
    Side,
    State,
    TurnActions,
    Upkeep,
)

IDLE_LIMIT = 4  # Turns in a row without an action end the game.
FIRST_UPKEEP = 4  # The first turn of round 2.


def setup(kits: Sequence[Kit], options: Options) -> State:
    cards, beginner, sides = SETS[options["cards"]], options["beginner"] == "yes", []
    for kit in kits:
        deck = tuple(sorted(read_deck(kit, cards).elements()))
        planet = next(cards[slug] for slug in deck if cards[slug].kind == "planet")
        sides.append(side := Side({"P": Piece.new(planet)}, deck, len(deck), opening=read_opening(kit)))
        side.take_from_deck(planet.slug)
        side.show(planet.slug)
        if beginner:
            side.change("P", life=planet.beginner_life, max_life=planet.beginner_life)
    state = State(options["cards"], beginner, options["counters"] == "ask", sides)
    _place_mothership(state)
    return state


def _place_mothership(state: State) -> list[Event]:
    """It is shown only as its owner sets up, so the starter does not know the other's."""
    slug = next(slug for slug in state.own.deck if state.cards[slug].kind == "mothership")
    return place(state, slug, "M", face_up=True)


def upkeep(side: Side) -> int:
    """One energy a ship, and so two for a fused one."""
    return sum(len(piece.cards) for piece in side.fields.values() if piece.kind == "ship")


def ship_fields(side: Side) -> list[Field]:
    return [field for field in BATTLE + LANDING if (piece := side.fields.get(field)) and piece.kind == "ship"]


def scrap_moves(state: State) -> list[Move]:
    return [f"scrap {field}" for field in ship_fields(state.own)]


def scrap(state: State, field: Field) -> list[Event]:
    return destroy(state, state.active, field, "scrap") + _pay_upkeep(state)


def _pay_upkeep(state: State) -> list[Event]:
    own, events = state.own, []
    if not own.energy:
        for field in ship_fields(own):
            events += destroy(state, state.active, field, "scrap")
    if (owed := upkeep(own)) > own.energy:
        state.step = Upkeep()
        return events
    own.energy -= owed
    for field, piece in own.fields.items():
        if piece.spent:
            own.change(field, spent=False)
    return [*events, Event("upkeep", state.active, {"amount": owed})] if owed else events


def end_turn(state: State) -> list[Event]:
    seat, own = state.active, state.own
    events = [Event("end-setup" if state.in_setup else "end-turn", seat)]
    for field in ship_fields(own):
        if corrosion := own.fields[field].corroded:
            events += [
                piece_event("corrosion", seat, field, own.fields[field]),
                *pierce(state, seat, field, corrosion),
            ]
    for field, piece in own.fields.items():
        if piece.attacked or piece.used or piece.boost or piece.landed or piece.repaired:
            own.fields[field] = replace(piece, boost=0, attacked=False, landed=False, repaired=False, used=())
    state.idle_turns = 0 if state.tally.acted or state.in_setup else state.idle_turns + 1
    state.tally, state.rearmed, own.opening = TurnActions(), (), ()
    if state.idle_turns >= IDLE_LIMIT or state.turn == 2 * LAST_ROUND + 1:
        state.ending = "idle" if state.idle_turns >= IDLE_LIMIT else "rounds"
        return [*events, Event("time-up", None, {"ending": state.ending})]
    state.turn += 1
    if state.in_setup:
        return events + _place_mothership(state)
    if state.active == 0:
        events.append(Event("round", None, {"number": state.turn // 2}))
    return events + _pay_upkeep(state) if state.turn >= FIRST_UPKEEP else events
