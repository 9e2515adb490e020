"""Requests take turns: the middleware around an application that answers when it is told to."""

import asyncio
import time
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest
from a2wsgi import WSGIMiddleware
from django.db import connections
from django.urls import reverse

from config import asgi
from games.core.bots import pool
from games.core.engine import records
from games.infra import pacing
from games.infra.hosting.shares import kinds, requests
from games.infra.hosting.shares.requests import FairRequests
from tests.apps.history.games import win

EXPORT, RECORD, MOVE = "POST /settings/export/", "GET /tables/abc/record/", "POST /tables/abc/moves/"
PAGE, HEALTH, STATIC = "GET /lobby/", "GET /healthz", "GET /static/site.css"
HINT, UPLOAD = "POST /tables/abc/hint/", f"POST {reverse('history:open')}"


@pytest.fixture(autouse=True)
def seconds(monkeypatch, settings):
    """The allowances' clock, which stands still until a test adds to `seconds.now`."""
    clock = SimpleNamespace(now=0.0, worked=0.0)
    fake = SimpleNamespace(monotonic=lambda: clock.now, thread_time=lambda: clock.worked)
    monkeypatch.setattr(pacing, "time", fake)
    monkeypatch.setattr(pacing, "_moving_accounts", pacing._RecentMovers())
    monkeypatch.setattr(pacing, "_moving_addresses", pacing._RecentMovers())
    settings.PROCESSOR_SHARE = 0.1
    return clock


async def settle():
    for _ in range(30):
        await asyncio.sleep(0)


class Server:
    """A session's key is its account's number, then anything after a dash."""

    def __init__(self):
        self.started, self.site = [], FairRequests(self.application)

    async def application(self, scope, receive, send):
        request, visit = scope["request"], pacing.current_visit.get()
        self.started.append(request)
        request.visit = visit
        await request.done.wait()
        visit.account, visit.seconds = int(request.session.partition("-")[0] or 0), request.cost
        if request.line == MOVE:
            pacing.note_move()
        await send({"type": "http.response.start", "status": 200})

    async def ask(self, line, session="", address="192.0.2.1", cost=0.0, body=b""):
        request = SimpleNamespace(line=line, session=session, address=address, cost=cost, sent=[])
        request.done, request.inbox = asyncio.Event(), asyncio.Queue()
        request.inbox.put_nowait({"type": "http.request", "body": body})
        method, path = line.split()
        scope = {"type": "http", "method": method, "path": path, "client": (address, 1), "request": request}
        scope["headers"] = [(b"cookie", f"sessionid={session}".encode())]

        async def send(message):
            request.sent.append(message)

        request.task = asyncio.create_task(self.site(scope, request.inbox.get, send))
        await settle()
        return request

    async def answer(self, request):
        request.done.set()
        await settle()
        return request

    async def serve(self, *arguments, **keywords):
        return await self.answer(await self.ask(*arguments, **keywords))

    async def hang_up(self, request):
        request.inbox.put_nowait({"type": "http.disconnect"})
        await settle()


def served(scenario):
    """Runs an async test with a new `Server`."""

    def test(seconds, monkeypatch):
        async def run():
            server = Server()
            server.seconds, server.monkeypatch = seconds, monkeypatch
            try:
                await scenario(server)
            finally:
                server.site.application = lambda *_: asyncio.sleep(0)
                for request in server.started:
                    await server.answer(request)

        asyncio.run(run())

    return test


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        (MOVE, kinds.MOVES),
        ("POST /api/v1/tables/abc/moves", kinds.MOVES),
        ("POST /api/v1/tables/abc/undo", kinds.MOVES),
        ("GET /api/v1/tables/abc/record", kinds.HISTORY),
        ("GET /leagues/abc/seasons/1/results.csv", kinds.HISTORY),
        ("POST /accounts/login/", kinds.PASSWORDS),
        ("GET /accounts/login/", kinds.PAGES),
        ("GET /no/such/page/", kinds.PAGES),
    ],
)
def test_a_route_declares_its_kind(line, kind):
    assert kinds.kind_of(*line.split()) is kind


@served
async def test_moves_and_health_checks_wait_for_nothing_costly(server):
    for number in range(1, 9):
        for line in (EXPORT, RECORD, PAGE, "POST /tables/abc/hint/", "POST /accounts/login/"):
            await server.ask(line, str(number), f"192.0.2.{number}")
    urgent = [await server.ask(MOVE, "1"), await server.ask(HEALTH)]
    assert server.started[-2:] == urgent
    assert len(server.started) <= kinds.THREADS


@served
async def test_past_its_limit_a_visitor_is_refused_at_once_and_told_why(server):
    exports = [await server.ask(EXPORT, "1") for _ in range(8)]
    assert server.started == exports[:1]
    assert [bool(export.sent) for export in exports] == [False] * 2 + [True] * 6
    head, body = exports[-1].sent
    assert head["status"] == 429
    assert b"the limit is 1." in body["body"]
    assert await server.ask(EXPORT, "2", "192.0.2.2") in server.started


@served
async def test_hints_are_served_one_at_a_time(server):
    hints = [await server.ask(HINT, number, f"192.0.2.{number}") for number in "123"]
    for count, hint in enumerate(hints, 1):
        assert server.started == hints[:count]
        await server.answer(hint)


@served
async def test_uploads_are_served_one_at_a_time_for_an_address_and_two_in_all(server):
    crowd = [await server.ask(UPLOAD, session) for session in ("1", "1", "2", "")]
    strangers = [await server.ask(UPLOAD, number, f"192.0.2.{number}") for number in "34"]
    assert server.started == [crowd[0], strangers[0]]


@served
async def test_an_accounts_sessions_and_addresses_share_one_limit(server):
    for session in ("1-phone", "1-laptop"):
        await server.serve(PAGE, session)
    await server.ask(EXPORT, "1-phone")
    assert await server.ask(EXPORT, "1-laptop", "192.0.2.2") not in server.started


@served
async def test_a_crowd_at_one_address_leaves_a_thread_and_takes_one_turn(server):
    for guest in range(10, 30):
        await server.ask(RECORD, str(guest), f"2001:db8::{guest}")
    person = [await server.ask(RECORD, "1") for _ in range(5)]
    assert person[0] in server.started
    for request in server.started:  # It grows as they are answered.
        await server.answer(request)
    assert all(request in server.started[:15] for request in person)


@served
async def test_accounts_at_one_address_take_turns(server):
    for _ in range(10):
        for heavy in "123":
            await server.ask(RECORD, heavy)
    neighbour = await server.ask(RECORD, "4")
    for request in server.started:
        await server.answer(request)
    assert neighbour in server.started[:6]


@served
async def test_a_request_whose_client_has_left_is_not_started_unless_it_is_a_form(server):
    form = "POST /tables/abc/note/"
    running = [await server.ask(line, "1") for line in (RECORD, PAGE, PAGE)]
    for line in (RECORD, PAGE, form):
        await server.hang_up(await server.ask(line, "1"))
    for request in running:
        await server.answer(request)
    assert [request.line for request in server.started[3:]] == [form]


@served
async def test_costly_work_stops_at_its_next_checkpoint_when_its_client_leaves(server):
    export = await server.ask(EXPORT, "1")
    pacing.current_visit.set(export.visit)
    pacing.checkpoint()
    await server.hang_up(export)
    with pytest.raises(pacing.ClientDisconnected):
        pacing.checkpoint()


@served
async def test_work_in_a_child_process_stops_when_its_client_leaves(server):
    server.monkeypatch.setattr(pool, "CHECK_SECONDS", 0.01)
    checkers, outcomes = pool.Pool(niceness=0, size=1), []

    async def application(scope, receive, send):
        try:
            await asyncio.to_thread(checkers.run, time.sleep, 600, timeout=20)
        except BaseException as outcome:
            outcomes.append(type(outcome))

    server.site.application = application
    upload = await server.ask(UPLOAD, "1")
    await server.hang_up(upload)
    await upload.task
    assert outcomes == [pacing.ClientDisconnected]
    assert checkers.run(abs, -1, timeout=60) == 1
    checkers.close()


@served
async def test_costly_work_rests_while_others_play(server):
    export, rests = await server.ask(EXPORT, "1"), []
    export.visit.disconnected = SimpleNamespace(wait=rests.append, is_set=lambda: False)

    def work(seconds):
        token = pacing.current_visit.set(export.visit)
        server.seconds.worked += seconds
        pacing.checkpoint()
        pacing.current_visit.reset(token)

    work(5)
    await server.serve(MOVE, "2")
    work(0.0625)
    assert rests == [0, pytest.approx(1)]


@served
async def test_a_visitor_over_their_share_waits_only_while_somebody_else_plays(server):
    await server.serve(PAGE, "1", cost=0)
    await server.serve(MOVE, "1")
    for _ in range(3):
        assert (await server.serve(PAGE, "1", cost=2)).sent

    await server.serve(MOVE, "2")
    await server.serve(PAGE, "1", cost=0.5)
    held = await server.serve(PAGE, "1")
    assert not held.sent
    assert (await server.serve(MOVE, "1")).sent
    server.seconds.now += 6
    assert (await server.serve(PAGE, "3")).sent
    assert held.sent


@served
async def test_a_club_that_arrives_together_waits_for_no_style_sheet_while_others_play(server):
    await server.serve(MOVE, "1", "192.0.2.2")
    for _ in range(40):
        assert (await server.serve(PAGE, cost=0.01)).sent
        assert (await server.serve(STATIC, cost=0.1)).sent  # All the files of two pages.
    await server.serve(STATIC, cost=2)
    assert not (await server.serve(STATIC)).sent
    assert (await server.serve(PAGE)).sent


@served
async def test_large_bodies_cannot_pile_up(server):
    forms = [await server.ask("POST /decks/", "1", body=bytes(8_000_000)) for _ in range(6)]
    assert [bool(form.sent) for form in forms] == [False] * 4 + [True] * 2


@served
async def test_a_request_that_has_waited_too_long_is_told_so(server):
    server.monkeypatch.setattr(requests, "QUEUE_TIMEOUT", 0)
    await server.ask(EXPORT, "1")
    late = await server.ask(EXPORT, "1")
    await late.task
    assert late.sent[0]["status"] == 503
    assert b"too busy" in late.sent[1]["body"]


@pytest.mark.django_db(transaction=True)
def test_an_export_stops_when_its_client_hangs_up(client, ada, ben, monkeypatch):
    for _ in range(3):
        win(ada, ben)
    client.force_login(ada)
    cookie = f"sessionid={client.cookies['sessionid'].value}; csrftoken={'c' * 32}"
    headers = {"host": "localhost", "cookie": cookie, "x-csrftoken": "c" * 32}
    scope = {"type": "http", "http_version": "1.1", "method": "POST", "path": "/settings/export/"}
    scope |= {
        "query_string": b"",
        "headers": [(key.encode(), text.encode()) for key, text in headers.items()],
    }
    pages, inbox = WSGIMiddleware(asgi.pages, workers=1), asyncio.Queue()

    def hang_up(record):
        runner.get_loop().call_soon_threadsafe(inbox.put_nowait, {"type": "http.disconnect"})
        pacing.current_visit.get().disconnected.wait(60)
        return b"{}"

    monkeypatch.setattr(records, "write", written := Mock(side_effect=hang_up))
    inbox.put_nowait({"type": "http.request"})
    with asyncio.Runner() as runner:
        runner.run(FairRequests(pages)(scope, inbox.get, AsyncMock()))
    pages.executor.submit(connections.close_all).result()
    assert written.call_count == 1
