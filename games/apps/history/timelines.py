"""What the replay page steps through: a finished game, or a running one as far as a viewer has seen it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.apps.tables.seen import SeenStep
from games.core.board import AnyBoard
from games.core.engine import Event
from games.core.engine.frames import Frame
from games.core.engine.match import Result


class Link(NamedTuple):
    label: str
    url: str
    enabled: bool = True


def query(at: int, seat: int | None) -> str:
    return f"?at={at}&seat={'all' if seat is None else seat}"


@dataclass(frozen=True)
class Timeline(ABC):
    board: AnyBoard
    names: Sequence[str]  # By seat, then any built-in rivals.
    result: Result | None
    steps: Sequence[Frame | SeenStep]
    url: str
    seats: Sequence[int | None]  # The views on offer. None is the one that is no seat's.

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def turns(self) -> list[int]:
        """The positions in which a turn begins, and the two ends."""
        return sorted({0, self.last, *(at for at, step in enumerate(self.steps) if step.ends_turn)})

    @abstractmethod
    def view(self, at: int, seat: int | None) -> Any: ...

    @abstractmethod
    def events(self, at: int, seat: int | None) -> list[Event]: ...

    @abstractmethod
    def score_offsets(self) -> list[int]:
        """By seat. See `Board.score_offset`."""

    @abstractmethod
    def describe_silent_step(self, at: int, seat: int | None) -> str:
        """What happened in a step that has no line in the log."""

    @abstractmethod
    def continue_link(self, at: int, seat: int | None) -> Link | None:
        """How to go on differently from this position, if one can."""

    def headline(self) -> str:
        """The result in a sentence, if the last step is the end."""
        return ""

    def focus(self, at: int) -> int | None:
        """The seat whose move this step is about, if the board should bring it forward."""
        return None
