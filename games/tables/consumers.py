"""A table page's socket: it pushes each viewer their own board."""

from typing import Any, cast
from urllib.parse import parse_qs

from channels.db import database_sync_to_async
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from accounts.models import User
from games.live.consumers import Heartbeat, LiveConsumer
from games.tables.drawing import draw_table
from games.tables.locking import as_committed, group
from games.tables.models import Table
from games.tables.sight import revision_for


class TableConsumer(LiveConsumer):
    shown = -1  # The revision that the page has.
    holding: int | None = None  # The seat that it shows.
    sent = -1  # The latest revision that went over this socket, which loses nothing.

    async def groups_to_join(self) -> list[str] | None:
        self.code: str = self.scope["url_route"]["kwargs"]["code"]
        self.page = parse_qs(self.scope["query_string"].decode("latin-1")).get("page", [None])[0]
        self.user = cast(User | AnonymousUser, self.scope["user"])
        table = await self._read()
        if table is None or not table.is_open_to(self.user):
            return None
        self.numbers = [seat.number for seat in table.seats_of(self.user)]
        return [group(self.code)]

    async def catch_up(self, heartbeat: Heartbeat) -> None:
        self.shown, self.holding = max(heartbeat.revision, self.sent), heartbeat.seat
        if revisions := await self._revisions():
            await self._push_if_newer(revisions)

    @database_sync_to_async
    def _revisions(self) -> list[int] | None:
        return Table.objects.filter(code=self.code).values_list("revisions", flat=True).first()

    async def table_changed(self, message: dict[str, Any]) -> None:
        if message["page"] == self.page:
            # It gets this board as the answer to its move. Sent again later, it would betray a private move.
            self.shown = max(self.shown, revision_for(message["revisions"], self.numbers))
        else:
            await self._push_if_newer(message["revisions"])

    async def _push_if_newer(self, revisions: list[int]) -> None:
        if revision_for(revisions, self.numbers) <= self.shown or not await self.still_signed_in():
            return
        table = as_committed(self.code, revisions) or await self._read()
        if table is None or table.status == Table.Status.OPEN:
            return
        self.numbers = [seat.number for seat in table.seats_of(self.user)]
        with timezone.override(getattr(self.user, "time_zone", None)):
            self.shown, html = draw_table(table, self.user, self.holding)
        self.sent = self.shown
        await self.tell("board", revision=self.shown, html=str.__str__(html))  # JSON wants a plain string.

    @database_sync_to_async
    def _read(self) -> Table | None:
        table = Table.objects.filter(code=self.code).first()
        return table.load() if table else None
