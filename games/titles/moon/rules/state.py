"""A game in progress: what everyone sees, what each seat is doing in secret, and the face-down cards."""

from collections.abc import Sequence
from typing import Any, Final, Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from games.core.engine import Event, Move
from games.titles.moon.rules.components import Action

X: Final = "X"
ASTRA: Final = 1  # Its place in a solo game's standing and log, after the one seat.
# What a space holds. On a shared sheet that is an insignia: the side's own, or its rival's.
Mark = int | Literal["X", "infected", "own", "rival"] | None
Note = dict[str, Any]  # One thing that a move did: its `kind`, and numbers and keys. Never words.


def is_astras(notes: Sequence[Note]) -> bool:
    """Whether these tell of a move that the solo player made for ASTRA."""
    return bool(notes) and notes[0].get("by") == "astra"


class Sheet(Struct):
    """Any adventure's sheet. The adventure says what its tracks, circles and rewards are called."""

    spaces: list[Mark]
    tracks: dict[str, int] = {}
    circled: dict[str, tuple[int, ...]] = {}
    rewards: dict[str, Literal["first", "crossed", "later"]] = {}
    missions: dict[str, int] = {}  # What each claimed mission paid.
    errors: int = 0

    def copy(self) -> "Sheet":
        return Sheet(
            [*self.spaces],
            {**self.tracks},
            {**self.circled},
            {**self.rewards},
            {**self.missions},
            self.errors,
        )

    def empty_spaces(self) -> list[int]:
        return [space for space, mark in enumerate(self.spaces) if mark is None]

    def filled(self, spaces: Sequence[int]) -> int:
        """How many of these spaces hold a number or an X."""
        return len(spaces) - [self.spaces[space] for space in spaces].count(None)

    def full(self, spaces: Sequence[int]) -> bool:
        return None not in map(self.spaces.__getitem__, spaces)


class Pair(Struct, frozen=True):
    """A combination of a number and an action."""

    number: int
    action: Action
    spare: int | None = None  # Solo: which of the three cards is left over for ASTRA.

    def move(self, verb: str, target: str) -> Move:
        """
        >>> Pair(7, Action.WATER, spare=2).move("write", "F3.2")
        'write 7 water F3.2 leaving 3'
        """
        leaving = "" if self.spare is None else f" leaving {self.spare + 1}"
        return f"{verb} {self.number} {self.action} {target}{leaving}"

    @classmethod
    def read(cls, move: Move) -> tuple[Self, str]:
        """The pair and the target of such a move."""
        _verb, number, action, target, *leaving = move.split()
        return cls(int(number), Action(action), int(leaving[1]) - 1 if leaving else None), target


class Decision(Struct, frozen=True):
    """A question that a seat still has to answer, by its verb."""

    verb: str
    optional: bool = False


class Draft(Struct):
    """One seat's part of a step. Nobody else sees any of it, except `done`, until the step closes."""

    sheet: Sheet  # The seat's side of it: see `Seating`.
    decisions: list[Decision] = field(default_factory=list, name="steps")  # The last comes first.
    notes: list[Note] = []
    done: bool = False
    wild: Action | None = None  # The action that a spent wild puts in every pair.
    pair: Pair | None = None
    space: int = 0  # Where the pair's number goes.
    gift: int | None = None  # Solo: which of the three cards is not discarded.
    withheld: bool = False  # Solo: that card leaves the game instead of going to ASTRA.
    side: int = 0  # Which of the seat's sheets this is, by its place in `Seating.sheets_of`.

    def copy(self) -> "Draft":
        return replace(self, sheet=self.sheet.copy(), decisions=[*self.decisions], notes=[*self.notes])

    @property
    def verb(self) -> str:
        """Of the next decision, if there is one."""
        return self.decisions[-1].verb if self.decisions else ""

    def note(self, kind: str, **facts: int | str) -> None:
        self.notes.append({"kind": kind, **facts})

    def ask(self, verb: str, *, optional: bool = False) -> None:
        self.decisions.append(Decision(verb, optional))


class Public(Struct):
    """All that lies open on the table. It changes only between steps."""

    adventure: str
    level: int
    assisted: bool  # The table shows which numbers fit a space, and which cards are unseen.
    missions: list[str]
    sheets: list[Sheet]  # Not by seat: the adventure's `Seating` says who plays on which.
    turns: list[int]  # By seat.
    used: list[list[int]]  # By pile: the cards turned over or discarded, the latest last.
    showing: list[int] = []  # The top card of each stack; solo, the cards drawn this round.
    reshuffled: bool = False
    lowered: list[str] = []  # The missions that now pay their later reward.
    astra: list[int] = []  # The cards given to ASTRA.
    removed: list[int] = []  # The cards kept from it, for one solo bonus each.
    round: int = 0
    phase: str = "write"  # The name of the step that the game waits in.
    claims_by_hand: bool = False  # Version 1 of the rules, which claims nothing for you in the last round.
    # Versions 1 and 2 ask even for the last open reward. Their stored games lack this field.
    crosses_by_hand: bool = True

    @property
    def seats(self) -> range:
        return range(len(self.turns))

    @property
    def solo(self) -> bool:
        return len(self.turns) == 1

    def copy(self) -> "Public":
        return replace(
            self,
            missions=[*self.missions],
            sheets=[sheet.copy() for sheet in self.sheets],
            turns=[*self.turns],
            used=[[*pile] for pile in self.used],
            showing=[*self.showing],
            lowered=[*self.lowered],
            astra=[*self.astra],
            removed=[*self.removed],
        )


class State(Struct):
    public: Public
    drafts: list[Draft]  # By seat.
    piles: list[list[int]]  # Face down, the top card last: three stacks, or the solo deck.
    opening_events: list[Event] = []  # Moves that were made before anyone was asked. Gone after that step.

    def copy(self) -> "State":
        return State(
            self.public.copy(),
            [draft.copy() for draft in self.drafts],
            [[*pile] for pile in self.piles],
            [*self.opening_events],
        )

    def waiting(self) -> tuple[int, ...]:
        return tuple(seat for seat, draft in enumerate(self.drafts) if not draft.done)
