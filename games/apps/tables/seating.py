"""What people do with a table before its game: open, join, invite, get ready, leave, ask for a rematch."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from accounts.limits import throttle
from accounts.models import Block, User
from games.apps.notices.models import Kind
from games.apps.notices.services import notify, retract
from games.apps.tables import hooks, jobs, readiness
from games.apps.tables.catalogue import require_installed
from games.apps.tables.clocks import NO_CLOCK, Clock
from games.apps.tables.exceptions import Illegal, NotYours, Refused
from games.apps.tables.locking import group, locked, show_change
from games.apps.tables.messages import Closed, GameName, Invited, LeftForBlock, NotReady, Unseated
from games.apps.tables.models import Invitation, Seat, Table
from games.apps.tables.starting import Player, make_table, seat_player, start_if_ready
from games.core.bidi import isolated
from games.core.engine import Kit
from games.infra.messages import Name
from games.infra.sockets import broadcast

MAX_UNFINISHED = 200
INVITATIONS_PER_HOUR = 60
LAST_SEAT_GONE = gettext_noop("Someone else took the last seat. You can still watch.")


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
    via_api: bool = False,
    **fields: Any,
) -> Table:
    """A table with the host seated, and `others`: bots, or the host again for a hot seat."""
    check_room_for_another(host)
    table = make_table(game, size, options or {}, clock, host=host, **fields)
    if len(others) >= size:
        text = _("A table of %(size)d has room for you and %(others)d more.")
        raise Illegal(text % {"size": size, "others": size - 1})
    for player in (Player(host, kit=kit, via_api=via_api), *others):
        seat_player(table, replace(player, ready=True))
    _changed(table)
    return table


def check_room_for_another(user: User) -> None:
    if (
        user.seats.filter(active=True).order_by("table_id").values("table").distinct().count()
        >= MAX_UNFINISHED
    ):
        text = ngettext(
            "You have %(count)d unfinished table, which is the limit. Finish one first.",
            "You have %(count)d unfinished tables, which is the limit. Finish one first.",
            MAX_UNFINISHED,
        )
        raise Refused(text % {"count": MAX_UNFINISHED})


def join(code: str, user: User, kit: Kit = "", *, via_api: bool = False) -> Table:
    """Taking a live table's last seat counts as saying that one is ready."""
    with locked(code) as table:
        if table.seats_of(user):
            raise Refused(_("You already have a seat at this table."))
        _must_have_room(table, _(LAST_SEAT_GONE))
        if Block.objects.between(user, [seat.user for seat in table.seated if seat.user]):
            raise NotYours(_("You cannot join this table, because of a block between you and a player."))
        check_room_for_another(user)
        drop_invitations(table.invitations.filter(user=user))
        # They join a table that is shown as unrated. Removing a bot later must not make it rated.
        table.casual = not table.may_be_rated
        table.save(update_fields=["casual"])
        seat_player(table, Player(user, kit=kit, ready=True, via_api=via_api))
        _changed(table)
    return table


def add_bot(code: str, host: User, level: str) -> None:
    with locked(code) as table:
        _must_be_host(table, host)
        _must_have_room(table)
        readiness.mark_ready(table, host)
        seat_player(table, Player(bot=level))
        _changed(table)


def say_ready(code: str, user: User) -> None:
    with locked(code) as table:
        if not table.seats_of(user):
            raise Refused(_("You no longer have a seat at this table."))
        if table.status == Table.Status.OPEN:
            if not table.is_full:
                raise Refused(_("A seat is free again. You will be asked when the table has filled."))
            if user in readiness.unready(table):
                require_installed(table.game)
                readiness.mark_ready(table, user)
                if table.reserved:
                    start_without(table, [])
                else:
                    start_if_ready(table)
                    _changed(table)


def start_without(table: Table, seats: Sequence[Seat]) -> None:
    """Shrink a locked, reserved table by these seats. It starts once all are ready; too few close it."""
    blockers = turn_away_blockers(
        table, {seat.user for seat in table.seated if seat.user and seat not in seats}
    )
    blocking = [seat for seat in table.seated if seat.user in blockers]
    for seat in blocking:
        hooks.reserved_seat_given_up.send(seat)
    _remove(table, [*seats, *blocking])
    if not table.user_ids or len(table.seated) < table.fewest_players:
        close(table)
        return
    if not table.is_full:
        for number, seat in enumerate(table.seated):
            seat.number = number
            seat.save(update_fields=["number"])
        table.size = len(table.seated)
        table.revisions = [0] * (table.size + 1)
        table.save(update_fields=["size", "revisions"])
    if table.is_installed:
        start_if_ready(table)
    else:  # Or everyone might be ready when the game returns, with nobody left to start it.
        readiness.forget_answers(table)
    _changed(table)


def turn_away_blockers(table: Table, people: Collection[User]) -> set[User]:
    """Those who block another of these, each told so. If the blocked left, anyone could oust the leader."""
    blocks = Block.objects.filter(by__in=people, whom__in=people).select_related("by")
    blockers = {block.by for block in blocks}
    for user in blockers:
        notify(user, Kind.TABLE, LeftForBlock(GameName(table.game)), table.event_url)
    return blockers


def unseat_the_unready(code: str) -> None:
    with locked(code) as table:
        require_installed(table.game)
        if table.ready_by is None:
            return
        if table.ready_by > timezone.now():  # The wait for a missing game has moved it.
            jobs.UNSEAT_UNREADY.schedule(code, table.ready_by)
        elif table.reserved:  # A group may take a break, so nobody loses a seat.
            readiness.forget_answers(table)
            refresh_pages(table)
        else:
            absent = readiness.unready(table)
            for user in absent:
                notify(user, Kind.TABLE, NotReady(GameName.for_player(table, user)), hooks.lobby_url.ask())
            _free(table, [seat for seat in table.seated if seat.user in absent])


def unseat(code: str, host: User, seat_id: int) -> None:
    """The host takes a bot or a player off the table."""
    with locked(code) as table:
        _must_be_host(table, host)
        _must_be_open(table)
        if (seat := next((seat for seat in table.seated if seat.pk == seat_id), None)) is None:
            raise Refused(_("That seat is free already."))
        if seat.user is not None and seat.user != host:
            message = Unseated(GameName.for_player(table, seat.user))
            notify(seat.user, Kind.TABLE, message, hooks.lobby_url.ask())
        _free(table, [seat] if seat.user in (None, host) else table.seats_of(seat.user))


def leave(code: str, user: User) -> None:
    """Give up one's seats, or decline an invitation."""
    with locked(code) as table:
        _must_be_open(table, _("The game has begun. To leave it, resign."))
        drop_invitations(table.invitations.filter(user=user))
        if not (mine := table.seats_of(user)):
            refresh_pages(table)
        elif table.reserved:
            for seat in mine:
                hooks.reserved_seat_given_up.send(seat)
            start_without(table, mine)
        else:
            _free(table, mine)


def _remove(table: Table, seats: Sequence[Seat]) -> None:
    for user in {seat.user for seat in seats if seat.user is not None}:
        readiness.stop_asking(table, user)
        broadcast.nudge_homes([user.pk])
    table.seated = [seat for seat in table.seated if seat not in seats]
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).delete()


def _free(table: Table, seats: Sequence[Seat]) -> None:
    """If the host goes, the next person takes over. The last person to go closes the table."""
    _remove(table, seats)
    if not table.user_ids:
        close(table)
        return
    if table.host_id not in table.user_ids:
        table.host_id = next(seat.user_id for seat in table.seated if seat.user_id)
        table.save(update_fields=["host"])
    _changed(table)


def cancel(code: str, host: User) -> None:
    with locked(code) as table:
        _must_be_host(table, host)
        _must_be_open(table)
        close(table, by=host)


def close(table: Table, by: User | None = None) -> None:
    """Remove a locked table that never started, and tell those who still sit at it."""
    for user in {seat.user for seat in table.seated if seat.user is not None}:
        readiness.stop_asking(table, user)
        if user != by and not table.reserved:  # A series tells of its own end.
            notify(user, Kind.TABLE, Closed(GameName.for_player(table, user)), hooks.lobby_url.ask())
    refresh_pages(table)
    drop_invitations(table.invitations.all())
    hooks.table_closing.send(table)
    table.delete()


def invite(code: str, by: User, name: str) -> User:
    with locked(code) as table:
        if not table.seats_of(by):
            raise NotYours(_("Only the players can invite someone."))
        _must_have_room(table)
        user = User.objects.named(name.strip().removeprefix("@"))
        if user is None or not user.is_active:
            raise Illegal(
                _("Nobody here is called “%(name)s”. Send them the link instead.") % {"name": isolated(name)}
            )
        if table.seats_of(user):
            raise Refused(_("%(name)s already has a seat.") % {"name": user})
        if not _may_invite(by, user):
            raise Refused(_("%(name)s cannot be invited.") % {"name": user})
        _invite(table, by, user)
        _changed(table)
    return user


def _may_invite(by: User, user: User) -> bool:
    return user.is_active and not user.bot and not Block.objects.between(by, [user])


def _invite(table: Table, by: User, user: User, *, rematch: bool = False) -> None:
    throttle(f"invite:{by.pk}", INVITATIONS_PER_HOUR, 3600)
    Invitation.objects.get_or_create(table=table, user=user, defaults={"by": by})
    message = Invited(Name(by.username), GameName(table.game), rematch)
    notify(user, Kind.INVITATION, message, table.get_absolute_url(), key=f"invitation:{table.code}")
    broadcast.nudge_homes([user.pk])


def drop_invitations(invitations: QuerySet[Invitation]) -> None:
    for invitation in invitations.select_related("user", "table"):
        retract(invitation.user, f"invitation:{invitation.table.code}")
        broadcast.nudge_homes([invitation.user_id])
        invitation.delete()


def rematch(code: str, user: User) -> Table:
    """The same game with the same bots, and the other players invited. A second asker joins it."""
    with locked(code) as table:
        if not (mine := table.seats_of(user)):
            raise NotYours(_("Only the players can ask for a rematch."))
        if table.status != Table.Status.FINISHED:
            raise Refused(_("This game is not over yet."))
        require_installed(table.game)
        if again := table.rematch:
            is_open = again.status == Table.Status.OPEN and not again.seats_of(user)
            return join(again.code, user, mine[0].kit) if is_open else again

        rivals = {seat.user for seat in table.seated if seat.user and seat.user != user}
        rivals = {rival for rival in rivals if _may_invite(user, rival)}
        if mine[0].has_company and not rivals:
            raise Refused(_("None of this game's other players can be invited to a rematch."))
        others = [Player(user, kit=seat.kit) for seat in mine[1:]]
        others += [Player(bot=seat.bot) for seat in table.seated if seat.bot]
        again = open_table(
            user,
            table.game,
            table.size,
            table.game_options,
            kit=mine[0].kit,
            others=others,
            clock=table.clock,
            public=False,
            sandbox_off=table.sandbox_off,
        )
        for rival in rivals:
            _invite(again, user, rival, rematch=True)
        table.rematch = again
        table.save(update_fields=["rematch"])
        show_change(table)
    return again


def _must_be_open(table: Table, otherwise: str = "") -> None:
    if table.status != Table.Status.OPEN:
        raise Refused(otherwise or _("The game has already begun."))


def _must_have_room(table: Table, otherwise: str = "") -> None:
    if table.is_full:
        raise Refused(otherwise or _("Every seat is taken."))


def _must_be_host(table: Table, user: User) -> None:
    if table.host_id != user.pk:
        raise NotYours(_("Only the table's host can do that."))


def _changed(table: Table) -> None:
    readiness.sync_with_seats(table)
    if table.status != Table.Status.OPEN:
        drop_invitations(table.invitations.all())
    refresh_pages(table)


def refresh_pages(table: Table) -> None:
    broadcast.send(group(table.code), {"type": "nudge", "about": "room"})
    broadcast.nudge_homes(table.user_ids)
    if table.public:
        broadcast.nudge_lobby()
