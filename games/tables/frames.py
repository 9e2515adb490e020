"""A table's frames in the database, and its record."""

import zlib

import msgspec
from django.db import transaction

from games import statements
from games.engine import records
from games.engine.frames import Frame, compress, decompress
from games.engine.match import Result
from games.tables.models import Archive, Move, Table
from games.tables.refusals import NotYours, Refused
from games.tables.wording import lines


def append(table: Table, number: int, frame: Frame) -> None:
    packed = zlib.compress(msgspec.json.encode(frame), 1)
    statements.insert(Move(table_id=table.pk, number=number, frame=packed))


def logged(table: Table, number: int) -> Frame:
    """One frame of a running game."""
    return _unpack(table.moves.get(number=number).frame)


def _unpack(frame: bytes | memoryview) -> Frame:
    return msgspec.json.decode(zlib.decompress(frame), type=Frame)


def logged_from(table: Table, start: int = 0) -> list[Frame]:
    """The log from this number on, with any moves that were taken back."""
    # Rows first: if they are packed in between, the archive is there by the time it is asked for.
    rows = table.moves.filter(number__gte=start).order_by("number")
    if stored := list(rows.values_list("frame", flat=True)):
        return [_unpack(frame) for frame in stored]
    return decompress(Archive.objects.get(table=table).frames)[start:]


def frames_of(table: Table) -> list[Frame]:
    """A started game from its start, without the moves that were taken back."""
    log = logged_from(table)
    undone = {frame.undoes for frame in log}
    return [frame for number, frame in enumerate(log) if frame.undoes is None and number not in undone]


def pack(table: Table) -> None:
    """Turn a finished game's rows into one blob."""
    packed = compress(logged_from(table))
    with transaction.atomic():
        Archive.objects.get_or_create(table=table, defaults={"frames": packed})
        table.moves.all().delete()


def blank_record(table: Table) -> records.Record:
    """How the table's game is set up: its record before any move."""
    return records.Record(
        format=records.FORMAT,
        game=table.game,
        rules=table.rules_version,
        options=table.options,
        players=table.names[: table.size],
        kits=[seat.kit for seat in table.seated],
        seed=table.seed,
        start=msgspec.convert(table.position, records.Position | None),
        entries=[],
    )


def record_of(table: Table) -> records.Record:
    """A finished game's record."""
    if table.result is None:
        raise Refused("The record is given once the game is over.")
    if table.is_sealed:
        raise NotYours("This game is sealed, and gives no record yet.")
    frames, record = frames_of(table), blank_record(table)
    record.entries = [frame.entry for frame in frames if frame.entry]
    record.result = msgspec.convert(table.result, Result)
    record.log = lines(table.board, table.names, [event for frame in frames for event in frame.events])
    return record
