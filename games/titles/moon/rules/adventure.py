"""What the core rules ask of an adventure. They know none by name.

Its titles, prompts, missions and sections of the score are marked with `gettext_noop`, and translated by
whoever shows them. None of them is stored.
"""

# ruff: noqa: B027 (an adventure overrides only the hooks that it needs)

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from games.core.engine import Event, Move
from games.core.wording import gettext_noop
from games.titles.moon.rules.components import ERROR_COST, LEVELS, SOLO_ROUNDS, Action
from games.titles.moon.rules.marks import Majority, Reward, Track
from games.titles.moon.rules.seating import Seating
from games.titles.moon.rules.state import Draft, Public, Sheet, X
from games.titles.moon.rules.step import Question, Step
from games.titles.moon.rules.zones import NO_NUMBER, Zone, windows


@dataclass(frozen=True)
class ChooseTarget(Question):
    """The usual question of an adventure: choose one target on the sheet. Its moves read `VERB NAME`."""

    prompt: str
    names: Sequence[str]  # Of every target there could be, by number.
    targets: Callable[[Draft], Sequence[int]]
    do: Callable[[Draft, int], None]
    harmless: bool = False

    def moves(self, public: Public, draft: Draft) -> list[Move]:
        verb = draft.verb
        return [f"{verb} {self.names[target]}" for target in self.targets(draft)]

    def play(self, public: Public, draft: Draft, move: Move) -> None:
        self.do(draft, self.names.index(move.partition(" ")[2]))


@dataclass(frozen=True)
class Mission:
    text: str
    first: int
    later: int
    goal: int
    progress: Callable[[Sheet], int]

    def is_met(self, sheet: Sheet) -> bool:
        return self.progress(sheet) >= self.goal


class Adventure(ABC):
    """A sheet as data, with its own actions, incidents, missions and scoring."""

    title: str
    option_label: str  # Its number and its title.
    spaces: Sequence[str]  # Their names, by number.
    questions: Mapping[str, Question]  # By verb.
    missions: Mapping[str, Mission]  # Two for each letter: "A1", "A2", "B1"…
    rewards: Sequence[Reward]
    majority: Majority | None = None
    seating = Seating()
    wild_tracks: Sequence[Track] = ()  # Every second mark on one of these gives a wild.
    error_boxes = 3
    shift = 2  # How far an astronaut may change a number.

    def steps(self, common: Sequence[Step]) -> Sequence[Step]:
        """A round's steps in order, given those that every adventure has. The game begins at the first."""
        return common

    def reward(self, key: str) -> Reward:
        return next(reward for reward in self.rewards if reward.key == key)

    # Writing

    def blank_sheet(self) -> Sheet:
        return Sheet([None] * len(self.spaces))

    @abstractmethod
    def zones(self, sheet: Sheet) -> Sequence[Zone]: ...

    def windows(self, sheet: Sheet) -> list[range]:
        """For each space, the numbers that may go there now."""
        allowed, accessible = windows(self.zones(sheet), sheet.spaces), self.accessible(sheet)
        if len(accessible) == sheet.spaces.count(None):
            return allowed
        return [window if space in accessible else NO_NUMBER for space, window in enumerate(allowed)]

    def accessible(self, sheet: Sheet) -> Collection[int]:
        """The empty spaces that a number or an X may go in now. The other empty ones are *closed*."""
        return sheet.empty_spaces()

    def why_closed(self, sheet: Sheet, space: int) -> str:
        """For an adventure that closes spaces: why this one is closed, in the reader's language."""
        raise NotImplementedError

    def why_not(self, public: Public, draft: Draft, move: Move) -> str:
        """Why a move, which can be any text, is refused. Empty leaves it to the common reasons."""
        return ""

    def spaces_for(self, action: Action) -> Sequence[int]:
        """Where a number with this action may go, zones permitting."""
        return range(len(self.spaces))

    def wilds(self, sheet: Sheet) -> int:
        """How many wilds the sheet has earned, spent or not."""
        return sum(track.count(sheet) // 2 for track in self.wild_tracks)

    def act(self, draft: Draft, action: Action) -> None:
        """Use the action of the number just written in `draft.space`."""

    def update(self, draft: Draft) -> None:
        """Apply whatever happens by itself. It is called after every change, so it must not pay twice."""

    def mark_error(self, sheet: Sheet) -> None:
        sheet.errors = min(sheet.errors + 1, self.error_boxes)

    def after_error(self, draft: Draft) -> None:
        """Give what the box just marked gives a player who could not write."""

    # Between players

    def incidents(self, sheets: Sequence[Sheet], firsts: Sequence[Sequence[Reward]]) -> list[Event]:
        """Apply effects between players, given the rewards that each was first to reach this round."""
        return []

    def pay_mission(self, draft: Draft, amount: int) -> None:
        """Pay a mission that is worth something other than points."""

    def is_free_claim(self, sheet: Sheet, key: str) -> bool:
        """Whether claiming this mission can do no harm. If it can, even the last round leaves the choice."""
        return True

    def mission_worth(self, sheet: Sheet, amount: int) -> int:
        """What a mission's `first` or `later` is worth on this sheet. The sheet stores the plain amount."""
        return amount

    # The end

    def ends_game(self, sheet: Sheet) -> bool:
        return len(sheet.missions) == 3 or sheet.errors == self.error_boxes or None not in sheet.spaces

    @abstractmethod
    def gains(self, sheet: Sheet) -> dict[str, int]:
        """The sheet's own sections of the score, by label."""

    def sections(self, sheet: Sheet) -> dict[str, int]:
        """The whole score but for the majority."""
        return {
            gettext_noop("Missions"): sum(self.mission_worth(sheet, won) for won in sheet.missions.values()),
            **self.gains(sheet),
            gettext_noop("System errors"): -ERROR_COST * sheet.errors,
        }

    def tie_break(self, sheet: Sheet) -> int:
        """What settles equal scores before the count of system errors does."""
        return 0

    # Solo

    effect_letters = "AB"  # The effect cards that make the player cross out a reward.
    solo_bonuses = 2  # For each reward reached first.
    astra_points = (0, 0)  # Besides its cards: a fixed sum, and a sum for each level.
    solo_rounds = SOLO_ROUNDS  # The most that a game can last.

    def cards_to_draw(self, public: Public) -> int:
        """How many starship cards must show before the deal stops. A step can go back to it for the rest."""
        return 3

    def earned_solo_bonuses(self, sides: Sequence[Sheet]) -> int:
        """Spent or not."""
        return self.solo_bonuses * sum([*side.rewards.values()].count("first") for side in sides)

    def effect_verbs(self, sheet: Sheet) -> Sequence[str]:
        """The questions that one of the `effect_letters` puts to the player."""
        return ["cross"] if any(reward.is_open(sheet) for reward in self.rewards) else []

    def apply_effect_card(self, sheet: Sheet) -> list[Event]:
        """What such an effect card does besides."""
        return []

    def astra_sections(self, level: int, cards: Sequence[int]) -> dict[str, int]:
        """ASTRA's score, by label."""
        fixed, each_level = self.astra_points
        return {
            gettext_noop("ASTRA's cards"): LEVELS[level].worth(cards),
            gettext_noop("ASTRA's level bonus"): fixed + each_level * level,
        }

    def astra_score(self, level: int, cards: Sequence[int]) -> int:
        return sum(self.astra_sections(level, cards).values())

    def astra_race(self, level: int, cards: Sequence[int]) -> tuple[int, int] | None:
        """If ASTRA can end the game: how far it has come, and how far it must."""
        return None


def write_x(
    names: Sequence[str],
    track: Track | None = None,
    *,
    prompt: str = gettext_noop("Write an X in any empty space."),
    spaces: Callable[[Sheet], Collection[int]] = Sheet.empty_spaces,
    then: Callable[[Draft, int], None] | None = None,
) -> ChooseTarget:
    """Where to write an X. It marks the track if there is one, and `then` is given its space."""

    def do(draft: Draft, space: int) -> None:
        draft.sheet.spaces[space] = X
        draft.note("x", space=names[space])
        if track:
            tally(draft, track)
        if then:
            then(draft, space)

    return ChooseTarget(prompt, names, lambda draft: sorted(spaces(draft.sheet)), do)


def with_room(tracks: Sequence[Track]) -> Callable[[Draft], list[int]]:
    """The targets of a question that marks one of these tracks."""
    return lambda draft: [number for number, track in enumerate(tracks) if track.left(draft.sheet)]


def raise_value(prompt: str, scales: Sequence[Track]) -> ChooseTarget:
    """Which of these scales an energy raises."""

    def do(draft: Draft, number: int) -> None:
        track = scales[number]
        track.mark(draft.sheet)
        draft.note("value", thing=track.name, count=track.value(draft.sheet))

    return ChooseTarget(prompt, [track.name for track in scales], with_room(scales), do, harmless=True)


def astronaut_or_planning(draft: Draft, action: Action, astronauts: Track) -> None:
    """The astronaut and planning, which work the same on every sheet that has actions."""
    if action is Action.ASTRONAUT:
        tally(draft, astronauts)
    else:
        draft.ask("x", optional=True)


def tally(draft: Draft, track: Track) -> None:
    """Mark an action's own track. Once that is full, the action still works but marks nothing."""
    if track.mark(draft.sheet):
        draft.note("tally", track=track.name, count=track.count(draft.sheet), size=track.size)
