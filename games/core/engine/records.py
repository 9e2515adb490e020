"""A game as a file: enough to play it again, move by move, to the same result."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from games.core.engine.chance import SeededChance
from games.core.engine.game import AnyGame, Kit, KitError
from games.core.engine.match import Entry, IllegalEntry, Match, Result
from games.core.engine.options import OptionError
from games.core.engine.outcome import Event
from games.core.wording import gettext

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_ENTRIES = 20_000
MAX_DEPTH = 50  # Of a starting position's JSON. Whatever walks or pickles it later recurses.


class RecordError(ValueError):
    """A record that cannot be read or replayed. The message names the place and the reason."""


class Position(Struct, frozen=True):
    """Where a game began that played on from another."""

    state_format: int
    state: Any


class Record(Struct, kw_only=True, omit_defaults=True):
    format: int
    game: str
    rules: int
    options: dict[str, str]
    players: list[Annotated[str, Meta(max_length=100)]] = []
    kits: list[Kit]
    seed: str
    start: Position | None = None
    entries: list[Entry]
    result: Result | None = None
    log: list[str] = []  # The game in words, for a reader whose rules are no longer the record's.

    @property
    def moves(self) -> int:
        return sum(entry.kind == "move" for entry in self.entries)


class _Header(Struct):
    format: int


def write(record: Record) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def read(data: bytes) -> Record:
    if len(data) > MAX_BYTES:
        raise RecordError(gettext("This file is larger than the limit of 1 MB."))
    try:
        text = data.decode("utf-8-sig")
        if (found := msgspec.json.decode(text, type=_Header).format) != FORMAT:
            raise RecordError(
                gettext("This record has format %(found)d, and this site reads format %(known)d.")
                % {"found": found, "known": FORMAT}
            )
        record = msgspec.json.decode(text, type=Record)
    except UnicodeDecodeError:
        raise RecordError(gettext("This file is not UTF-8 text. Save it as UTF-8 and try again.")) from None
    except RecursionError:
        raise RecordError(gettext("This is not a game record: its JSON is nested too deeply.")) from None
    except msgspec.DecodeError as error:
        raise RecordError(gettext("This is not a game record: %(detail)s.") % {"detail": error}) from None
    if len(record.entries) > MAX_ENTRIES:
        raise RecordError(gettext("This record has more than the limit of 20,000 moves."))
    if record.start is not None and _depth(record.start.state) > MAX_DEPTH:
        raise RecordError(gettext("This is not a game record: its starting position is nested too deeply."))
    return record


def _depth(data: Any) -> int:
    """
    >>> _depth(7), _depth({"ships": [[1], []]})
    (0, 3)
    """
    depth, level = 0, [data]
    while nested := [item for item in level if isinstance(item, list | dict)]:
        level = [inner for item in nested for inner in (item.values() if isinstance(item, dict) else item)]
        depth += 1
    return depth


def game_of(record: Record, games: Mapping[str, AnyGame]) -> AnyGame:
    if record.game not in games:
        raise RecordError(
            gettext("This record is of %(game)r, a game that this site does not have.")
            % {"game": record.game}
        )
    return games[record.game]


def begin(game: AnyGame, record: Record, chance: SeededChance | None = None) -> Match:
    """The record's game before its first entry."""
    if not game.knows_rules(record.rules):
        raise RecordError(
            gettext(
                "This game was played under version %(played)d of the rules, "
                "and this site has version %(known)d."
            )
            % {"played": record.rules, "known": game.rules_version}
        )
    chance = chance or SeededChance(record.seed)
    try:
        options = game.settle(len(record.kits), game.stored_options(record.options))
        kits = [game.check_kit(kit, options) for kit in record.kits]
    except (OptionError, KitError) as error:
        raise RecordError(gettext("This game cannot be set up. %(reason)s") % {"reason": error}) from None
    state = game.setup(kits, options, chance) if record.start is None else _resume(game, record.start, chance)
    game.use_rules(state, record.rules)
    return Match(game, len(kits), state, chance)


def _resume(game: AnyGame, start: Position, chance: SeededChance) -> Any:
    try:
        state = game.decode(msgspec.json.encode(start.state), start.state_format)
        game.check(state)
        game.reshuffle(state, chance)
    except Exception as error:  # A forged position can make the rules raise anything.
        raise RecordError(
            gettext("The starting position is not a real one: %(detail)s.") % {"detail": repr(error)}
        ) from error
    return state


def steps(match: Match, record: Record) -> Iterator[tuple[Entry, list[Event]]]:
    """Apply the entries one by one, and at the end compare the result with the record's."""
    for number, entry in enumerate(record.entries, 1):
        try:
            events = match.apply(entry)
        except IllegalEntry as error:
            raise RecordError(
                gettext("Move %(number)d (%(move)r) is refused. %(reason)s")
                % {"number": number, "move": (entry.move or entry.kind)[:80], "reason": error}
            ) from None
        yield entry, events
    if record.result is not None and record.result != match.result():
        raise RecordError(gettext("The moves do not lead to the result that the record states."))


def replay(game: AnyGame, record: Record) -> Match:
    """The record's game after its last entry."""
    match = begin(game, record)
    for _ in steps(match, record):
        pass
    return match
