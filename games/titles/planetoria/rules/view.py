"""What one seat may see, and a sampled state that fits it."""

from collections import Counter
from collections.abc import Container
from functools import cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from games.core.engine import SeatNumber
from games.titles.planetoria.rules.combat import fleet_bonus
from games.titles.planetoria.rules.components import Card, Cards
from games.titles.planetoria.rules.decks import STARTERS, read_deck
from games.titles.planetoria.rules.sets import SETS
from games.titles.planetoria.rules.state import (
    BATTLE,
    FIELDS,
    FIRST_TURN,
    PRIVATE_STEPS,
    Answer,
    Ending,
    Field,
    Opening,
    Piece,
    Side,
    State,
    Step,
    Strategy,
    TurnActions,
    Upkeep,
)


class FaceDown(Struct, frozen=True):
    """A hidden card. It has only a field and public marks, since anything more would identify it."""

    spent: bool
    landed: bool
    face_up: bool = False


class Secrets(Struct, frozen=True):
    deck: tuple[str, ...]
    scrapyard: tuple[str, ...]
    thresholds: dict[Field, int]
    opening: Opening


class SideView(Struct, frozen=True):
    fields: dict[Field, Piece | FaceDown]
    energy: int
    fleet_bonus: int
    deck_size: int
    scrapyard_size: int
    landing_closed: bool
    shown: dict[str, int]  # The side's cards that everyone has seen so far.
    secrets: Secrets | None  # Only for its owner.

    def piece(self, field: Field) -> Piece | None:
        """What is on the field, if the viewer knows it."""
        piece = self.fields.get(field)
        return piece if isinstance(piece, Piece) else None

    @property
    def planet(self) -> Piece:
        planet = self.fields["P"]
        assert isinstance(planet, Piece)
        return planet


class View(Struct, frozen=True):
    seat: SeatNumber | None
    card_set: str
    beginner: bool
    ask: bool
    sides: list[SideView]
    turn: int
    tally: TurnActions
    rearmed: tuple[Field, ...]
    step: Step | None
    idle_turns: int
    ending: Ending

    @property
    def cards(self) -> Cards:
        return SETS[self.card_set]

    @property
    def active(self) -> SeatNumber:
        return self.turn % 2

    @property
    def in_setup(self) -> bool:
        return self.turn < FIRST_TURN

    @property
    def own(self) -> SideView:
        """The viewer's side; for a spectator, the starter's."""
        return self.sides[self.seat or 0]

    @property
    def enemy(self) -> SideView:
        return self.sides[1 - (self.seat or 0)]


def view(state: State, seat: SeatNumber | None, open_sides: Container[SeatNumber | None]) -> View:
    sees_active_side = state.active in open_sides
    return View(
        seat=seat,
        card_set=state.card_set,
        beginner=state.beginner,
        ask=state.ask,
        sides=[_side_view(side, state.cards, owner in open_sides) for owner, side in enumerate(state.sides)],
        turn=state.turn,
        tally=state.tally,
        rearmed=state.rearmed if sees_active_side else (),
        step=state.step if sees_active_side else _public_step(state.step, state.cards),
        idle_turns=state.idle_turns,
        ending=state.ending,
    )


def _public_step(step: Step | None, cards: Cards) -> Step | None:
    if isinstance(step, Answer) and isinstance(action := step.action, Strategy):
        # A target that is a card, not a field, is a ship in the scrapyard, which nobody else may see.
        return Answer(Strategy(action.card, tuple(t for t in action.targets if t not in cards)))
    return None if isinstance(step, PRIVATE_STEPS) else step


def _side_view(side: Side, cards: Cards, is_open: bool) -> SideView:
    return SideView(
        fields={
            field: piece if piece.face_up or is_open else FaceDown(piece.spent, piece.landed)
            for field in FIELDS
            if (piece := side.fields.get(field))
        },
        energy=side.energy,
        fleet_bonus=fleet_bonus(side.fields, cards),
        deck_size=len(side.deck),
        scrapyard_size=len(side.scrapyard),
        landing_closed=side.landing_closed,
        shown=dict(sorted(side.shown.items())),
        secrets=Secrets(side.deck, side.scrapyard, dict(sorted(side.thresholds.items())), side.opening)
        if is_open
        else None,
    )


def sample(view: View, rng: Random) -> State:
    sides = [_sample_side(view, seat, rng) for seat in range(2)]
    state = State(
        view.card_set, view.beginner, view.ask, sides, view.turn, view.tally, view.rearmed, view.step,
        view.idle_turns, view.ending,
    )  # fmt: skip
    if isinstance(view.step, Answer) and isinstance(action := view.step.action, Strategy):
        ability = view.cards[action.card].use
        if ability and "salvage" in ability.amounts and not action.targets:
            ship = next(card.slug for card in view.cards.values() if (card.kind, card.level) == ("ship", 1))
            state.own.scrapyard = tuple(sorted((ship, *state.own.scrapyard[1:])))
            state.step = Answer(Strategy(action.card, (ship,)))
    for seat, side in enumerate(sides):
        side.size = len(cards_of(state, seat))
    return state


def cards_of(state: State, seat: SeatNumber) -> list[str]:
    """Every card that the seat brought, wherever it is now."""
    side = state.sides[seat]
    cards = [
        *side.deck,
        *side.scrapyard,
        *(slug for piece in side.fields.values() for slug in piece.all_cards),
    ]
    if seat == state.active and isinstance(state.step, Answer) and isinstance(state.step.action, Strategy):
        cards.append(state.step.action.card)
    return cards


def _sample_side(view: View, seat: SeatNumber, rng: Random) -> Side:
    seen = view.sides[seat]
    fields = {field: piece for field, piece in seen.fields.items() if isinstance(piece, Piece)}
    side = Side(fields, (), 0, seen.energy, (), seen.landing_closed, {**seen.shown})
    if secrets := seen.secrets:
        side.deck, side.scrapyard, side.thresholds = secrets.deck, secrets.scrapyard, {**secrets.thresholds}
        side.opening = secrets.opening
        return side

    # The best guess is the starter deck of the planet's species, less what has been shown.
    cards = view.cards
    mothership, starter = _starter(view.card_set, cards[seen.planet.cards[0]].species)
    unseen = [cards[slug] for slug in (starter - Counter(seen.shown)).elements()]
    rng.shuffle(unseen)
    for field, back in seen.fields.items():
        if isinstance(back, FaceDown):
            is_ship = back.spent or back.landed or (view.step == Upkeep() and seat == view.active)
            card = _guess_face_down(unseen, cards, field, is_ship=is_ship)
            fields[field] = replace(Piece.new(card, face_up=False), spent=back.spent, landed=back.landed)
    if not view.ask:
        side.thresholds = {field: 1 for field, piece in fields.items() if cards[piece.cards[0]].counter}
    filler = [*starter.elements()]
    deck = [mothership] if view.turn < seat else []
    deck += [card.slug for card in unseen[: seen.deck_size - len(deck)]]
    side.deck = tuple(sorted(deck + rng.choices(filler, k=seen.deck_size - len(deck))))
    side.scrapyard = tuple(sorted(rng.choices(filler, k=seen.scrapyard_size)))
    return side


def _guess_face_down(unseen: list[Card], cards: Cards, field: Field, *, is_ship: bool) -> Card:
    """Take a card out of the unseen ones that someone would hide there."""

    def likely(card: Card) -> bool:
        return card.cloak if is_ship else bool(card.counter) or (card.cloak and field in BATTLE)

    for index, card in enumerate(unseen):
        if likely(card):
            return unseen.pop(index)
    return next(card for card in cards.values() if (card.cloak if is_ship else card.kind == "strategy"))


@cache
def _starter(card_set: str, species: str) -> tuple[str, Counter[str]]:
    """The mothership of the species' starter deck, and its ships and strategies."""
    cards = SETS[card_set]
    deck = read_deck(next(deck.text for name, deck in STARTERS.items() if name.startswith(species)), cards)
    mothership = next(slug for slug in deck if cards[slug].kind == "mothership")
    return mothership, Counter({slug: copies for slug, copies in deck.items() if cards[slug].level})
