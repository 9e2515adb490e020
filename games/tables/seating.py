"""What people do with a table before its game: open, join, invite, leave, cancel, and ask for a rematch."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from accounts.limits import throttle
from accounts.models import Block, User
from games.engine import Kit
from games.live import broadcast
from games.notices.models import Kind
from games.notices.services import notify, withdraw
from games.tables.clocks import NO_CLOCK, Clock
from games.tables.locking import group, locked, show_change
from games.tables.models import Invitation, Seat, Table
from games.tables.refusals import Illegal, NotYours, Refused
from games.tables.starting import Player, make_table, seat_player
from games.words import Verbatim

MAX_UNFINISHED = 200
INVITATIONS_AN_HOUR = 60


@transaction.atomic
def open_table(
    host: User,
    game: str,
    size: int,
    options: Mapping[str, object] | None = None,
    *,
    kit: Kit = "",
    others: Sequence[Player] = (),
    clock: Clock = NO_CLOCK,
    **fields: Any,
) -> Table:
    """A table with the host seated, and `others`: bots, or the host again for a hot seat."""
    check_room_for_another(host)
    table = make_table(game, size, options or {}, clock, host=host, **fields)
    if len(others) >= size:
        raise Illegal(f"A table of {size} has room for you and {size - 1} more.")
    for player in (Player(host, kit=kit), *others):
        seat_player(table, player)
    _changed(table)
    return table


def check_room_for_another(user: User) -> None:
    if (
        user.seats.filter(active=True).order_by("table_id").values("table").distinct().count()
        >= MAX_UNFINISHED
    ):
        raise Refused(f"You have {MAX_UNFINISHED} unfinished tables, which is the limit. Finish one first.")


def join(code: str, user: User, kit: Kit = "") -> Table:
    with locked(code) as table:
        if table.seats_of(user):
            raise Refused("You already have a seat at this table.")
        _must_be_open(table, "Someone else took the last seat. You can still watch.")
        if Block.objects.between(user, [seat.user for seat in table.seated if seat.user]):
            raise NotYours("You cannot join this table, because of a block between you and a player.")
        check_room_for_another(user)
        _drop_invitations(table, user)
        seat_player(table, Player(user, kit=kit))
        _changed(table)
    return table


def add_bot(code: str, host: User, level: str) -> None:
    with locked(code) as table:
        _must_be_host(table, host)
        _must_be_open(table)
        seat_player(table, Player(bot=level))
        _changed(table)


def leave(code: str, user: User) -> None:
    """Give up one's seats, or decline an invitation. The last person to leave closes the table."""
    with locked(code) as table:
        _must_be_open(table, "The game has begun. To leave it, resign.")
        _drop_invitations(table, user)
        _changed(table)
        staying = [seat for seat in table.seated if seat.user_id not in (None, user.pk)]
        if not staying:
            close(table)
            return
        Seat.objects.filter(table=table, user=user).delete()
        if table.host_id == user.pk:
            table.host_id = staying[0].user_id
            table.save(update_fields=["host"])


def cancel(code: str, host: User) -> None:
    with locked(code) as table:
        _must_be_host(table, host)
        _must_be_open(table)
        close(table)


def close(table: Table) -> None:
    """Remove a locked table that never started."""
    _changed(table)
    _drop_invitations(table)
    table.delete()


def invite(code: str, by: User, name: str) -> User:
    with locked(code) as table:
        if not table.seats_of(by):
            raise NotYours("Only the players can invite someone.")
        _must_be_open(table)
        user = User.objects.filter(username__iexact=name.strip().removeprefix("@"), is_active=True).first()
        if user is None:
            raise Illegal(f"Nobody here is called “{name}”. Send them the link instead.")
        if table.seats_of(user):
            raise Refused(f"{user} already has a seat.")
        if not _may_invite(by, user):
            raise Refused(f"{user} cannot be invited.")
        _invite(table, by, user, "a game")
        _changed(table)
    return user


def _may_invite(by: User, user: User) -> bool:
    return user.is_active and not user.bot and not Block.objects.between(by, [user])


def _invite(table: Table, by: User, user: User, what: str) -> None:
    throttle(f"invite:{by.pk}", INVITATIONS_AN_HOUR, 3600)
    Invitation.objects.get_or_create(table=table, user=user, defaults={"by": by})
    text = f"{by} invites you to {what} of {table.rules.title}."
    notify(user, Kind.INVITATION, Verbatim(text), table.get_absolute_url(), key=f"invitation:{table.code}")
    broadcast.nudge_homes([user.pk])


def _drop_invitations(table: Table, only: User | None = None) -> None:
    invitations = table.invitations.filter(user=only) if only else table.invitations.all()
    for invitation in invitations.select_related("user"):
        withdraw(invitation.user, f"invitation:{table.code}")
        broadcast.nudge_homes([invitation.user_id])
        invitation.delete()


def rematch(code: str, user: User) -> Table:
    """The same game with the same bots, and the other players invited. Who asks second joins it."""
    with locked(code) as table:
        if not (mine := table.seats_of(user)):
            raise NotYours("Only the players can ask for a rematch.")
        if table.status != Table.Status.FINISHED:
            raise Refused("This game is not over yet.")
        if again := table.rematch:
            is_open = again.status == Table.Status.OPEN and not again.seats_of(user)
            return join(again.code, user, mine[0].kit) if is_open else again

        others = [Player(user, kit=seat.kit) for seat in mine[1:]]
        others += [Player(bot=seat.bot) for seat in table.seated if seat.bot]
        again = open_table(
            user,
            table.game,
            table.size,
            table.options,
            kit=mine[0].kit,
            others=others,
            clock=table.clock,
            public=False,
        )
        for rival in {seat.user for seat in table.seated if seat.user and seat.user != user}:
            if _may_invite(user, rival):
                _invite(again, user, rival, "a rematch")
        table.rematch = again
        table.save(update_fields=["rematch"])
        show_change(table)
    return again


def _must_be_open(table: Table, otherwise: str = "The game has already begun.") -> None:
    if table.status != Table.Status.OPEN:
        raise Refused(otherwise)


def _must_be_host(table: Table, user: User) -> None:
    if table.host_id != user.pk:
        raise NotYours("Only the table's host can do that.")


def _changed(table: Table) -> None:
    if table.status != Table.Status.OPEN:
        _drop_invitations(table)
    broadcast.send(group(table.code), {"type": "nudge", "about": "room"})
    broadcast.nudge_homes(table.user_ids)
    if table.public:
        broadcast.nudge_lobby()
