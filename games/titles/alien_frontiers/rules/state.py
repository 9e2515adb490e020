"""A position as plain data. Its small parts are immutable, so that copying one is cheap."""

from msgspec import Struct
from msgspec.structs import replace

from games.core.engine import SeatNumber
from games.titles.alien_frontiers.rules.components import SHIPS_EACH, STOCK, UNPLACED

NOBODY = -1


class Ship(Struct, frozen=True, array_like=True):
    """A die. A seat's six are numbered from `6 * seat`, and the Relic comes last of all."""

    number: int
    owner: SeatNumber  # NOBODY for the Relic while it lies on the Desert, which is its stock.
    place: str = STOCK
    value: int = 0  # 0 until it has been rolled.
    dock: int = 0  # From 0. The Hub's docks run on from one seat's track to the next.
    relic: bool = False

    @property
    def name(self) -> str:
        """What a move calls it: `5` (the Relic `r5`) while unplaced, `lunar-mine:2` once docked."""
        if self.place == UNPLACED:
            return f"r{self.value}" if self.relic else str(self.value)
        return f"{self.place}:{self.dock + 1}"


class Player(Struct):
    supply: int  # Colonies that are neither on the Hub nor on the planet.
    fuel: int = 0
    ore: int = 0
    circle: int = 0  # Where the colony on the Hub track stands, or 0 if the track is empty.
    cards: tuple[str, ...] = ()

    @property
    def colonies_left(self) -> int:
        return self.supply + (self.circle > 0)


class Turn(Struct):
    """What the active player has earned or spent. All of it lapses when the turn ends."""

    market_value: int = 0  # Of the lowest pair docked at the Market, or 0 without one.
    artifact_points: int = 0
    cycles: int = 0
    has_mined: bool = False
    has_colonists: bool = False  # A ship has docked at the Hub.
    had_extra_step: bool = False
    spare_step: bool = False
    borrowed: str | None = None
    used: tuple[str, ...] = ()  # Cards whose fuel power has worked.
    has_discarded: bool = False
    volley: str | None = None  # The facility that the last move shot at: the Cannon may go on there.


class Landing(Struct, frozen=True, tag="landing"):
    """A colony needs a territory: a new one, or one that the Teleporter moves from `origin`."""

    owner: SeatNumber
    origin: str | None = None  # A moved colony counts there until it has landed.


class Raid(Struct, frozen=True, tag="raid"):
    taken: int = 0  # Resources so far.


class Swap(Struct, frozen=True, tag="swap"):
    """The Polarity Device has one colony, and needs the other."""

    territory: str
    owner: SeatNumber


class Warp(Struct, frozen=True, tag="warp"):
    """Ships are being picked for the Temporal Warper."""


Step = Landing | Raid | Swap | Warp


class Position(Struct, kw_only=True):
    """The public part of a state, which is all that listing moves and scoring need."""

    players: list[Player]
    ships: list[Ship]
    colonies: dict[str, tuple[int, ...]]  # By territory, then by seat.
    fields: dict[str, str]  # Each field on the board, with its territory.
    display: tuple[str, ...]
    discards: tuple[str, ...]
    helmets: bool
    colonies_each: int
    round: int
    active: SeatNumber
    turn: Turn
    step: Step | None  # A decision that must be finished before anything else.
    over: bool

    @property
    def player(self) -> Player:
        return self.players[self.active]

    @property
    def relic(self) -> Ship:
        return self.ships[-1]

    def coloured_ships(self, seat: SeatNumber) -> list[Ship]:
        return self.ships[seat * SHIPS_EACH : (seat + 1) * SHIPS_EACH]

    def fleet(self, seat: SeatNumber) -> int:
        """How many coloured ships are out of the stock. The Relic never counts."""
        return len([ship for ship in self.coloured_ships(seat) if ship.place != STOCK])

    def ships_at(self, place: str) -> list[Ship]:
        return [ship for ship in self.ships if ship.place == place]


class State(Position, kw_only=True):
    deck: list[str]  # The one secret. Its top card is its last.
    shuffles: int = 0

    def copy(self) -> "State":
        copied = replace(self)
        copied.players = [replace(player) for player in self.players]
        copied.ships = self.ships.copy()
        copied.colonies = self.colonies.copy()
        copied.fields = self.fields.copy()
        copied.turn = replace(self.turn)
        copied.deck = self.deck.copy()
        return copied
