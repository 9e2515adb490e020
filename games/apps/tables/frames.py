"""A table's frames in the database, and its record."""

import zlib
from collections.abc import Callable, Iterator
from itertools import islice

import msgspec
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from games.apps.tables.exceptions import NotYours, Refused
from games.apps.tables.models import Archive, LoggedMove, Table
from games.apps.tables.wording import lines
from games.core.bidi import plain
from games.core.engine import archives, records
from games.core.engine.frames import Frame
from games.core.engine.match import Result
from games.infra import pacing
from games.infra.database import statements

BATCH_SIZE = 500  # Rows read at a time.


def append(table: Table, number: int, frame: Frame) -> None:
    packed = zlib.compress(msgspec.json.encode(frame), 1)
    statements.insert(LoggedMove(table_id=table.pk, number=number, frame=packed))
    pacing.note_move()


def logged(table: Table, number: int) -> Frame:
    """One frame. It is quick to find only until the game is packed."""
    row = table.moves.filter(number=number).first()
    return next(logged_from(table, number)) if row is None else _unpack(row.frame)


def _unpack(frame: bytes | memoryview) -> Frame:
    return msgspec.json.decode(zlib.decompress(frame), type=Frame)


def logged_from(table: Table, start: int = 0) -> Iterator[Frame]:
    """The log from this number on, with any moves that were taken back. Few frames are held at a time."""
    for frame in _stored_from(table, start):
        pacing.checkpoint()
        yield frame


def _stored_from(table: Table, start: int) -> Iterator[Frame]:
    # Read the rows before the archive. In the other order, a game that is packed in between would seem empty.
    rows = table.moves.order_by("number").values_list("frame", flat=True)
    while batch := list(rows.filter(number__gte=start)[:BATCH_SIZE]):
        yield from map(_unpack, batch)
        if len(batch) < BATCH_SIZE:
            return
        start += BATCH_SIZE
    if archive := Archive.objects.filter(table=table).first():
        yield from islice(archives.unpack(archive.frames), start, None)


def frames_of(table: Table, shrink: Callable[[Frame], Frame] = lambda frame: frame) -> list[Frame]:
    """A started game from its start, without the moves that were taken back.

    Positions are nearly all of its size, so `shrink` can compress or drop each as it is read.
    """
    kept: dict[int, Frame] = {}
    for number, frame in enumerate(logged_from(table)):
        if frame.undoes is None:
            kept[number] = shrink(frame)
        else:
            kept.pop(frame.undoes, None)
    return list(kept.values())


def without_position(frame: Frame) -> Frame:
    frame.state = msgspec.Raw()
    return frame


def pack(table: Table) -> None:
    """Turn a finished game's rows into one blob."""
    packed = archives.pack(logged_from(table))
    with transaction.atomic():
        Archive.objects.get_or_create(table=table, defaults={"frames": packed})
        table.moves.all().delete()


def blank_record(table: Table) -> records.Record:
    """How the table's game is set up: its record before any move."""
    with translation.override("en"):  # A record is the same whoever asks for it.
        players = [plain(name) for name in table.names[: table.size]]
    return records.Record(
        format=records.FORMAT,
        game=table.game,
        rules=table.rules_version,
        options=table.options,
        players=players,
        kits=[seat.kit for seat in table.seated],
        seed=table.seed,
        start=msgspec.convert(table.position, records.Position | None),
        entries=[],
    )


def record_of(table: Table) -> records.Record:
    """A finished game's record."""
    if table.result is None:
        raise Refused(_("The record is given once the game is over."))
    if table.is_sealed:
        raise NotYours(_("This game is sealed, and gives no record yet."))
    frames, record = frames_of(table, without_position), blank_record(table)
    record.entries = [frame.entry for frame in frames if frame.entry]
    record.result = msgspec.convert(table.result, Result)
    if table.is_installed:  # Only the words need the game, so an export still has the record.
        events = [event for frame in frames for event in frame.events]
        with translation.override("en"):
            record.log = [plain(line) for line in lines(table.board, table.names, events)]
    return record
