"""The number of sockets and of boards, around a consumer that only accepts."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from games.infra.hosting.shares import sockets
from games.infra.hosting.shares.sockets import FairSockets
from games.infra.jobs.owners import current_owner


@pytest.fixture(autouse=True)
def _real_limits(settings, monkeypatch):
    settings.MOVES_PER_SECOND = 50
    monkeypatch.setattr(sockets, "max_sockets", lambda: 60_000)
    monkeypatch.setattr("games.infra.pacing.time", SimpleNamespace(monotonic=lambda: 0.0))


def scope(address, account):
    return {"client": (address, 1), "headers": [], "user": SimpleNamespace(pk=account)}


def accepted(visitors):
    """The owners of the sockets that were let in, when all stay open."""
    owners = []

    async def consumer(scope, receive, send):
        owners.append(current_owner())
        await receive()

    async def run():
        site = FairSockets(consumer)
        opened = [site(scope(*visitor), asyncio.Queue().get, AsyncMock()) for visitor in visitors]
        await asyncio.wait(map(asyncio.create_task, opened), timeout=0)

    asyncio.run(run())
    return owners


def test_an_account_has_at_most_250_sockets_wherever_it_is():
    assert len(accepted([(f"192.0.2.{number % 9}", 1) for number in range(260)])) == 250


def test_an_address_has_at_most_1000_sockets():
    crowd = [("192.0.2.1", number % 50 or None) for number in range(1_010)]
    owners = accepted([*crowd, ("192.0.2.2", None)])
    assert len(owners) == 1_001
    assert len({owner.group for owner in owners}) == 2


def test_this_machine_may_have_more():
    assert len(accepted([("127.0.0.1", None)] * 1_010)) == 1_010


def test_a_visitor_with_many_sockets_is_sent_boards_no_faster_than_two_players_move(monkeypatch):
    rest = AsyncMock()
    monkeypatch.setattr(sockets.asyncio, "sleep", rest)

    async def consumer(scope, receive, send):
        for _ in range(2_100):
            await send({"type": "websocket.send", "text": "x" * 30_000})

    asyncio.run(FairSockets(consumer)(scope("192.0.2.1", 1), asyncio.Queue().get, AsyncMock()))
    assert rest.await_count == 100
    assert rest.await_args.args == (pytest.approx(1),)
