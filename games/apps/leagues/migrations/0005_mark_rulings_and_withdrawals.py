"""Record what earlier rulings and withdrawals did, which version 0.1.0 did not keep."""

import json
import lzma
import zlib
from collections import defaultdict
from datetime import datetime

from django.db import migrations
from django.db.models import F, Q


def mark(apps, schema_editor):
    def rows(model):
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    tables, fixtures = rows("tables.Table"), rows("leagues.Fixture")
    tables.filter(fixture__void=True).update(ruling="void")
    tables.filter(event_url__startswith="/leagues/", fixture=None).update(ruling="restarted")
    for table, places in list(fixtures.exclude(ruled_places=[]).values_list("table", "ruled_places")):
        tables.filter(pk=table).update(ruling="placed", ruled_places=places)

    moves = Q(deed__startswith="extended season") | Q(deed="resumed the league", at__gt=F("season__starts_at"))
    seasons = rows("leagues.Season")
    unfinished = seasons.exclude(status__in=["signup", "finished"])
    unfinished.filter(pk__in=rows("leagues.Act").filter(moves).values("season")).update(end_moved=True)

    for season in unfinished:
        removed = rows("leagues.Member").filter(league=season.league_id, status="removed").values("user")
        rows("leagues.Entry").filter(season=season, withdrawn=True, user__in=removed).update(removed=True)
        _mark_withdrawals(rows, season)


def _mark_withdrawals(rows, season):
    """A player's forfeits beyond the season's limit came of their withdrawal. The earliest are their own."""
    fixtures = {
        fixture.table_id: fixture
        for fixture in rows("leagues.Fixture").filter(group__season=season, void=False, ruled_places=[])
    }
    forfeits = defaultdict(list)
    seats = rows("tables.Seat").filter(table__fixture__group__season=season, forfeited=True)
    for table, number in seats.values_list("table", "number"):
        if fixture := fixtures.get(table):
            forfeits[fixture.group_id, fixture.lots[number]].append((table, number))
    for theirs in forfeits.values():
        if len(theirs) > season.forfeit_limit:
            theirs.sort(key=lambda seat: _forfeited_at(rows, *seat))
            for table, number in theirs[season.forfeit_limit :]:
                fixtures[table].withdrawn_seats.append(number)
                fixtures[table].save(update_fields=["withdrawn_seats"])


def _forfeited_at(rows, table, number):
    if archive := rows("tables.Archive").filter(table=table).first():
        frames = json.loads(lzma.decompress(archive.frames))
    else:
        stored = rows("tables.Move").filter(table=table).values_list("frame", flat=True)
        frames = [json.loads(zlib.decompress(frame)) for frame in stored]
    for frame in frames:
        entry = frame.get("entry") or {}
        if (entry.get("kind"), entry.get("seat")) == ("forfeit", number):
            return datetime.fromisoformat(frame["at"]).timestamp()
    return 0


class Migration(migrations.Migration):
    dependencies = [("leagues", "0004_read_stored_acts"), ("tables", "0003_readiness_and_rulings")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
