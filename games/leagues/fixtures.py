"""A group's games as real tables. Everything here runs under the league's lock."""

from contextlib import suppress
from typing import Literal

from games.engine import KitError
from games.leagues import news, standings
from games.leagues.models import Entry, Fixture, Group, Season
from games.tables import frames, play
from games.tables.locking import locked
from games.tables.models import STAND_IN, Seat, Table
from games.tables.starting import Player, start_table


def open_table(fixture: Fixture, season: Season) -> None:
    """Give the fixture a new table."""
    league, group = season.league, fixture.group
    entries = {entry.lot: entry for entry in group.entries.select_related("user")}
    fixture.table = start_table(
        league.game,
        [_player(entries[lot], season) for lot in fixture.lots],
        season.options,
        league.clock,
        event=f"{season}, group {group.name}",
        event_url=group.get_absolute_url(),
        paused=league.paused_at is not None,
        **league.leniency,
    )
    fixture.void, fixture.ruled_places = False, []
    fixture.save()


def _player(entry: Entry, season: Season) -> Player:
    if entry.user is None:
        return Player(bot=STAND_IN)  # The seat is forfeited at once.
    with suppress(KitError):  # A kit that a new release no longer allows must not stop the season.
        return Player(entry.user, kit=season.league.rules.check_kit(entry.kit, season.options))
    return Player(entry.user)


def end_table(fixture: Fixture, how: Literal["abandon", "stop"]) -> None:
    """End its game, unless it is over. A stopped game is placed by its score, an abandoned one not at all."""
    if fixture.table is not None:
        with locked(fixture.table.code) as table:
            if table.status == Table.Status.PLAYING:
                play.end(table, how)


def restart(fixture: Fixture, season: Season) -> None:
    end_table(fixture, "abandon")
    if fixture.table is not None:  # Its moves are about to drop out of sight.
        movers = [fixture.lots[seat] for seat in _seats_that_moved(fixture.table)]
        fixture.group.entries.filter(lot__in=movers).update(has_moved=True)
    open_table(fixture, season)


def seats_of(entry: Entry) -> list[Seat]:
    games = Fixture.objects.filter(group=entry.group_id)
    seats = Seat.objects.filter(table__fixture__in=games).select_related("table__fixture")
    return [seat for seat in seats if seat.table.fixture.lots[seat.number] == entry.lot]


def has_moved(entry: Entry) -> bool:
    """Whether they have made a move of their own this season."""
    return entry.has_moved or any(seat.number in _seats_that_moved(seat.table) for seat in seats_of(entry))


def _seats_that_moved(table: Table) -> set[int]:
    steps = (frame.entry for frame in frames.frames_of(table) if frame.entry)
    return {
        step.seat for step in steps if step.kind == "move" and step.seat is not None and not step.stand_in
    }


def forfeit_for_the_withdrawn(group: Group) -> None:
    """A withdrawn player's finished results stand, and their running games are forfeited."""
    for line in standings.of_group(group).lines:
        if line.row.withdrawn:
            for running in (seat for seat in seats_of(line.entry) if seat.active):
                with locked(running.table.code) as table:
                    if (seat := table.seated[running.number]).active:
                        play.forfeit(seat)
            news.withdrawn(line.entry)
