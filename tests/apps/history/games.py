"""Finished games to look back on."""

from datetime import timedelta
from itertools import count

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games.apps.history import counting
from games.apps.tables.models import Seat, Table
from games.core.engine import records
from tests.playing import move, start


def finish(table):
    """End a six-lump game of Comet that seat 0 wins, four to at most one. No due work is run."""
    table = move(table, 0, "bet 1", "take 2", "take 2", "rest")
    while table.result is None:
        table = move(table, next(seat.number for seat in table.seated if seat.to_move), "rest")
    return table


def win(*users, **fields):
    """A finished table that the first user has won, and in which the others are level."""
    return finish(start(*users, options={"ice": "6"}, **fields))


def store(lineups, game="comet"):
    """A finished, counted table for each list of users, placed in that order. They have no moves."""
    long_ago, minutes = timezone.now() - timedelta(days=400), count(Table.objects.count())
    tables = Table.objects.bulk_create(
        Table(
            game=game,
            size=len(users),
            status=Table.Status.FINISHED,
            rated=True,
            finished_at=long_ago + timedelta(minutes=next(minutes)),
            result={
                "scores": [*range(len(users), 0, -1)],
                "places": [*range(1, len(users) + 1)],
                "ending": "played",
            },
        )
        for users in lineups
    )
    Seat.objects.bulk_create(
        Seat(
            table_id=table.pk,
            number=number,
            user_id=user.pk,
            active=False,
            place=number + 1,
            score=len(users) - number,
            finished_at=table.finished_at,
        )
        for table, users in zip(tables, lineups, strict=True)
        for number, user in enumerate(users)
    )
    for start_at in range(0, len(tables), counting.BATCH_SIZE):
        counting.count(game, [table.pk for table in tables[start_at : start_at + counting.BATCH_SIZE]])
    return tables


def upload(client, record):
    data = record if isinstance(record, bytes) else records.write(record)
    return client.post("/records/", {"record": SimpleUploadedFile("game.json", data)}, follow=True)
