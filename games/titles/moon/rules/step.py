"""What a round is made of: steps, and the questions that a step puts to a seat."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from games.core.engine import Chance, Event, Move, SeatNumber
from games.core.wording import gettext as _
from games.titles.moon.rules.state import Draft, Public, State


class Question(ABC):
    """One kind of decision, with its prompt, its moves and their effect. A draft names it by its verb."""

    prompt: str  # Marked with `gettext_noop`.
    harmless = False  # Nobody would skip it, so a lone move is made without asking even if it is optional.

    def is_always_asked(self, public: Public) -> bool:
        """Whether a lone move is still the player's to make."""
        return False

    @abstractmethod
    def moves(self, public: Public, draft: Draft) -> list[Move]: ...

    @abstractmethod
    def play(self, public: Public, draft: Draft, move: Move) -> None: ...


class Step:
    """One part of a round, which happens by itself. It holds nothing: all that it changes is in the state."""

    name: str

    def is_due(self, public: Public) -> bool:
        """If not, the step is passed over."""
        return True

    def begin(self, state: State, chance: Chance) -> list[Event]:
        return []

    def go_to(self, public: Public) -> str | None:
        """The name of the step that follows this one, if that is not the next in the list."""
        return None


class PlayerStep(Step):
    """A step in which the seats decide at once, each in a secret draft, after `begin`.

    Only seats with a real choice are asked. The others' moves are made for them, and a step that asks
    nobody does not stop the game. Its name is stored as `Public.phase`, so it must not change.
    """

    new_turn = True  # It counts as a turn of its own for each seat that is asked.
    on_home_sheet = False  # Seats draft the sheet with their mission boxes, not the round's active one.

    def verbs(self, public: Public, seat: SeatNumber) -> Sequence[str]:
        """The questions that the seat begins with, in order."""
        return ()

    def has_choice(self, public: Public, seat: SeatNumber, draft: Draft) -> bool:
        return bool(draft.decisions)

    def prompt(self, public: Public, seat: SeatNumber, draft: Draft) -> str:
        """What is asked of a seat that has no question left, in the reader's language."""
        return _("Check your move, then confirm it.")

    def moves(self, public: Public, seat: SeatNumber, draft: Draft) -> list[Move]:
        """What such a seat can do besides confirming."""
        return []

    def play(self, public: Public, draft: Draft, move: Move) -> None:
        """Make one of `moves`."""
        raise NotImplementedError

    def close(self, public: Public, drafts: Sequence[Draft]) -> list[Event]:
        """Let the finished drafts act on each other. `public` still has the sheets from before them."""
        return []


def with_steps(common: Sequence[Step], after: Mapping[str, Step]) -> list[Step]:
    """The common steps with an adventure's own, each given by the name of the step that it follows."""
    return [each for step in common for each in (step, after.get(step.name)) if each]
