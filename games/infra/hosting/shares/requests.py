"""Every request waits for its turn among its kind, is charged for its time, and stops on a disconnect."""

import asyncio
import hashlib
import threading
from collections import deque
from contextlib import suppress
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.signals import request_finished, request_started
from django.dispatch import receiver
from django.http import parse_cookie
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from games.core.bots.pool import while_waiting
from games.infra.caching import SizedCache
from games.infra.hosting.middleware import refuse
from games.infra.hosting.shares import kinds
from games.infra.hosting.shares.queue import FairQueue, QueueFull
from games.infra.hosting.shares.scopes import Message, Scope, header, owner_in
from games.infra.pacing import (
    Budget,
    ClientDisconnected,
    TokenBucket,
    Visit,
    Visitor,
    checkpoint,
    current_visit,
)

QUEUE_TIMEOUT = 30
OVERHEAD_SECONDS = 0.001  # What a request costs on the event loop.
BYTES_PER_PLACE = 50_000

TOO_MANY = gettext_noop(
    "You have too many requests of this kind waiting: the limit is %(limit)d. Try again when one is done."
)
TOO_BUSY = gettext_noop(
    "The site is too busy, and did not start on that within %(limit)d seconds. Try again in a moment."
)


class FairRequests:
    """Wraps the pages, which must run with this context on at least `kinds.THREADS` threads."""

    def __init__(self, application: Any) -> None:
        self.application = application
        shared = Budget()
        self.queues = {
            kind: FairQueue(kind, Budget(kind.burst_factor) if kind.own_budget else shared)
            for kind in kinds.ALL
        }
        # Who is signed in is known only once Django has looked, so it is remembered for the next request.
        self.accounts: SizedCache[int] = SizedCache(20_000)
        self.quick_refusals = TokenBucket(burst=50, per_second=5)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        body: deque[Message] = deque()
        while not body or body[-1].get("more_body"):
            body.append(await receive())
        if body[-1]["type"] == "http.disconnect":
            return
        queue = self.queues[kinds.kind_of(scope["method"], scope["path"])]
        credentials = _credentials(scope)
        visit = Visit(self._visitor(scope, credentials))
        size = sum(len(message.get("body", b"")) for message in body)
        scope = _with_content_length(scope, size)
        try:
            ticket = queue.join(visit.visitor, 1 + size // BYTES_PER_PLACE)
        except QueueFull:
            body.clear()
            await self._refuse(scope, send, visit, TOO_MANY, queue.kind.max_waiting, 429)
            return

        disconnect = asyncio.ensure_future(receive())
        try:
            if not ticket.admitted.done():
                # A form still counts if its sender goes on to another page before it is served.
                is_dropped = queue.kind.costly or scope["method"] != "POST"
                awaited = [ticket.admitted, disconnect] if is_dropped else [ticket.admitted]
                await asyncio.wait(awaited, timeout=QUEUE_TIMEOUT, return_when=asyncio.FIRST_COMPLETED)
            was_admitted = ticket.admitted.done()
            if was_admitted:
                await self._serve(scope, body, disconnect, send, visit, queue)
                if credentials and visit.account is not None:
                    self.accounts.put(credentials, visit.account, 1)
        finally:
            has_disconnected = not disconnect.cancel()
            queue.leave(ticket)
        if not (was_admitted or has_disconnected):
            await self._refuse(scope, send, visit, TOO_BUSY, QUEUE_TIMEOUT, 503)

    def _visitor(self, scope: Scope, credentials: str) -> Visitor:
        account = self.accounts.get(credentials) if credentials else 0
        owner = owner_in(scope, account)
        return Visitor(owner.group, credentials) if account is None else Visitor.of(*owner)

    async def _serve(
        self,
        scope: Scope,
        body: deque[Message],
        disconnect: asyncio.Future[Message],
        send: Any,
        visit: Visit,
        queue: FairQueue,
    ) -> None:
        async def receive() -> Message:
            return body.popleft() if body else await asyncio.shield(disconnect)

        async def run() -> None:
            current_visit.set(visit)
            while_waiting.set(checkpoint)
            with suppress(ClientDisconnected):
                await self.application(scope, receive, send)

        if queue.kind.costly:
            disconnected = visit.disconnected = threading.Event()
            visit.budget = queue.budget
            disconnect.add_done_callback(lambda _: disconnected.set())
        running = asyncio.ensure_future(run())
        try:
            await asyncio.shield(running)
        except asyncio.CancelledError:
            await running  # A thread cannot be cancelled, so its place stays taken until it is done.
            raise
        finally:
            if not (queue.kind is kinds.MOVES and visit.moved):  # Real moves have their own limit.
                seconds = min(visit.seconds + OVERHEAD_SECONDS, queue.kind.max_charge_seconds)
                queue.budget.charge(visit.visitor, seconds)

    async def _refuse(self, scope: Scope, send: Any, visit: Visit, why: str, limit: int, status: int) -> None:
        if not self.quick_refusals.spend(visit.visitor.address):
            await asyncio.sleep(1)  # A client that retries at once would keep the event loop busy.
        request = ASGIRequest(scope, BytesIO())
        with translation.override(translation.get_language_from_request(request)):
            response = refuse(request, gettext(why) % {"limit": limit}, status)
        response["Retry-After"] = 5
        response["Cache-Control"] = "no-store"
        headers = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in response.items()]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": response.content})


def _with_content_length(scope: Scope, size: int) -> Scope:
    """A chunked body comes without this header. Django would read it as empty, and check no size limit."""
    others = [(name, value) for name, value in scope["headers"] if name != b"content-length"]
    return {**scope, "headers": [*others, (b"content-length", b"%d" % size)]}


def _credentials(scope: Scope) -> str:
    """A digest of the request's token or session key, if it has one."""
    if scope["path"].startswith(settings.API_PATH):
        secret = header(scope, b"authorization").rpartition(" ")[2]
    else:
        secret = parse_cookie(header(scope, b"cookie", b"; ")).get(settings.SESSION_COOKIE_NAME, "")
    return hashlib.sha256(ascii(secret).encode()).hexdigest()[:32] if secret else ""


@receiver(request_started)
def _start_counting(**kwargs: Any) -> None:
    if visit := current_visit.get():
        visit.start_counting()


@receiver(request_finished)
def _stop_counting(**kwargs: Any) -> None:
    if visit := current_visit.get():
        visit.count()
