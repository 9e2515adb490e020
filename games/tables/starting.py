"""Making a table, and starting its game once every seat is taken."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.bots import BOTS
from games.engine import Kit, KitError, OptionError, records
from games.engine.frames import Frame
from games.live import broadcast
from games.tables import frames, turns
from games.tables.catalogue import offered
from games.tables.clocks import NO_CLOCK, Clock, Pace
from games.tables.locking import redraw
from games.tables.models import Seat, Table
from games.tables.refusals import Illegal
from games.tables.snapshot import Snapshot


@dataclass(frozen=True)
class Player:
    """Who takes a seat: a user or a bot."""

    user: User | None = None
    bot: str = ""
    kit: Kit = ""


def make_table(game: str, size: int, options: Mapping[str, object], clock: Clock, **fields: Any) -> Table:
    """An empty table. `fields` are further fields of `Table`."""
    if game not in offered():
        raise Illegal(f"There is no game {game!r} here. Choose: {', '.join(offered())}.")
    rules = offered()[game].game
    try:
        settled = rules.settle(size, options)
    except OptionError as error:
        raise Illegal(str(error)) from None
    for option in rules.options:
        if settled[option.name] in option.live_only and clock.pace == Pace.SLOW:
            raise Illegal(f"“{option.values[settled[option.name]]}” would stall a slow game.")
    table = Table.objects.create(
        game=game,
        size=size,
        options=settled,
        pace=clock.pace,
        bank=clock.bank,
        per_turn=clock.per_turn,
        cap=clock.cap,
        revisions=[0] * (size + 1),
        **fields,
    )
    table.seated = []
    return table


def seat_player(table: Table, player: Player, number: int | None = None) -> Seat:
    """Put a player in this seat, or in a free one by lot. The last seat taken starts the game."""
    if player.user is None and player.bot not in BOTS:
        raise Illegal(f"There is no bot {player.bot!r}. Choose: {', '.join(BOTS)}.")
    kit = player.kit
    if player.bot and not kit and table.rules.kits:
        kit = secrets.choice([*table.rules.kits.values()])
    try:
        kit = table.rules.check_kit(kit, table.options)
    except KitError as error:
        raise Illegal(str(error)) from None
    if number is None:
        number = secrets.choice([*set(range(table.size)) - {seat.number for seat in table.seated}])
    seat = Seat(table=table, number=number, user=player.user, bot=player.bot, kit=kit, bank=table.bank)
    table.seated = sorted([*table.seated, seat], key=lambda seat: seat.number)
    seat.save()
    if len(table.seated) == table.size:
        _start(table)
    return seat


@transaction.atomic
def start_table(
    game: str,
    players: Sequence[Player],
    options: Mapping[str, object] | None = None,
    clock: Clock = NO_CLOCK,
    **fields: Any,
) -> Table:
    """A running game with these players in this order. `fields` are further fields of `Table`."""
    table = make_table(game, len(players), options or {}, clock, **fields)
    for number, player in enumerate(players):
        seat_player(table, player, number)
    return table


def _is_rated(table: Table) -> bool:
    users = {seat.user for seat in table.seated if seat.user is not None and not seat.user.is_guest}
    one_kind = len({bool(user.bot) for user in users}) == 1  # People, or the site's own bot accounts.
    return len(users) == table.size > 1 and one_kind and table.position is None


def _start(table: Table) -> None:
    table.status, table.started_at = Table.Status.PLAYING, timezone.now()
    table.rated, table.rules_version = _is_rated(table), table.rules.rules_version
    try:
        match = records.begin(table.rules, frames.blank_record(table))
    except records.RecordError as error:  # Its position, or a kit, dates from other rules.
        raise Illegal(f"Today's rules cannot start this game. {error}") from None
    snapshot = Snapshot.opening(match)
    scores = table.rules.standing(match.state).scores
    frames.append(
        table, 0, Frame(table.started_at, snapshot.state_format, snapshot.state, scores, match.to_move)
    )
    table.snapshot = msgspec.json.encode(snapshot)
    turns.hand_on(table, match, seen=True)
    redraw(table)
    table.save()
    if table.public:
        broadcast.nudge_lobby()
