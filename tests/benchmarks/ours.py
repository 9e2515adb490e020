"""Slow Orbit under load: real games, played through the pages and sockets as a browser plays them."""

import asyncio
import json
import re
import time
from contextlib import asynccontextmanager
from functools import cache
from itertools import count
from random import Random

import aiohttp
from django.test import Client

from accounts.models import User
from games.apps.tables.clocks import PRESETS
from games.apps.tables.starting import Player, start_table
from games.core.bots import BOTS
from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, Match
from games.core.engine.outcome import visible
from games.titles.registry import GAMES, TITLES

TOKEN = "t" * 32
NUMBERS = count()
HEAD = re.compile(r'data-revision="(\d+)" data-version="(\d+)"')


@cache
def script(slug, seed, bot, most=20_000):
    """A game's moves, worked out beforehand: each with its seat and whether the opponent sees it."""
    game, rng = GAMES[slug], Random(seed)
    options = game.settle(2, {})
    match = Match.start(game, [game.check_kit("", options)] * 2, options, SeededChance(seed))
    moves = []
    while (waiting := match.to_move) and len(moves) < most:
        seat = waiting[0]
        move = BOTS[bot](TITLES[slug].heuristics, game.view(match.state, seat), seat, rng)
        before = game.view(match.state, 1 - seat)
        events = match.apply(Entry(seat=seat, move=move))
        seen = (
            visible(events, 1 - seat)
            or match.to_move != waiting
            or game.view(match.state, 1 - seat) != before
        )
        moves.append((seat, move, bool(seen)))
    return moves


def new_user():
    return User.objects.create_user(f"player{next(NUMBERS)}")


def session_for(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def headers_of(session, site):
    return {"Cookie": f"sessionid={session}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN, "Origin": site.url}


def headers_for(user, site):
    return headers_of(session_for(user), site)


class Page:
    """One player's open table page."""

    def __init__(self, headers, name):
        self.headers, self.name = headers, name
        self.revision, self.version, self.arrival = -1, 0, None
        self.sizes = []  # Of each update, in bytes.

    def show(self, html):
        self.sizes.append(len(html.encode()))
        revision, version = map(int, HEAD.search(html, 0, 500).groups())
        if revision > self.revision:
            self.revision, self.version, self.html = revision, version, html

    async def listen(self, socket):
        async for frame in socket:
            # The baseline wraps its boards in JSON.
            message = (
                json.loads(frame.data) if frame.data[0] == "{" else {"type": "board", "html": frame.data}
            )
            assert message["type"] != "refused"
            if message["type"] == "board":
                self.show(message["html"])
                if self.arrival and not self.arrival.done():
                    self.arrival.set_result(time.perf_counter())

    def expect(self):
        self.arrival = asyncio.get_running_loop().create_future()
        return asyncio.wait_for(self.arrival, 60)


class Table:
    def __init__(self, site, slug, seed, bot, most=20_000, users=None):
        self.site, self.moves, self.made = site, script(slug, seed, bot, most), 0
        self.path, self.sessions = self.start(slug, seed, users)
        self.pages = [Page(headers_of(session, site), f"page{next(NUMBERS)}") for session in self.sessions]

    def start(self, slug, seed, users):
        """The new table's path, and its players' sessions."""
        users = users or [new_user(), new_user()]
        self.row = start_table(slug, [*map(Player, users)], clock=PRESETS["live-easy"], seed=seed)
        return self.row.get_absolute_url(), [*map(session_for, users)]

    @property
    def done(self):
        return self.made == len(self.moves)

    @asynccontextmanager
    async def connected(self):
        async with aiohttp.ClientSession(self.site.url) as self.http:
            sockets, listeners = [], []
            for page in self.pages:
                address = f"/ws{self.path}?page={page.name}"
                sockets.append(await self.http.ws_connect(address, headers=page.headers, compress=15))
                page.socket = sockets[-1]
                listeners.append(asyncio.create_task(page.listen(sockets[-1])))
                first_board = page.expect()
                await sockets[-1].send_str("{}")
                await first_board
            yield self
            for socket, listener in zip(sockets, listeners, strict=True):
                listener.cancel()
                await socket.close()

    async def move(self):
        seat, move, seen = self.moves[self.made]
        self.made += 1
        page = self.pages[seat]
        arrival, answer = self.pages[1 - seat].expect() if seen else None, page.expect()
        sent = time.perf_counter()
        await page.socket.send_json({"play": {"seat": seat, "version": page.version, "move": move}})
        await answer
        return await arrival - sent if seen else None

    async def moved_elsewhere(self, making):
        """Await the next move's being made from another page, and give what that gives."""
        seat, _, seen = self.moves[self.made]
        self.made += 1
        arrivals = [page.expect() for page in self.pages if seen or page is self.pages[seat]]
        result = await making
        await asyncio.gather(*arrivals)
        return result


@asynccontextmanager
async def idle_sockets(site, how_many):
    """Signed-in pages, each at a table of its own, that only send their heartbeat every 30 s."""

    async def beat(socket, delay):
        await asyncio.sleep(delay)
        while True:
            await socket.send_json({"revision": 10**6})
            await socket.receive()
            await asyncio.sleep(30)

    async with aiohttp.ClientSession(site.url, connector=aiohttp.TCPConnector(limit=0)) as http:
        sockets = []
        for _ in range(how_many // 2):
            users = [new_user(), new_user()]
            table = start_table(next(iter(GAMES)), [*map(Player, users)], public=False)
            for user in users:
                address = f"/ws{table.get_absolute_url()}"
                sockets.append(await http.ws_connect(address, headers=headers_for(user, site), compress=15))
                await sockets[-1].send_str("{}")
                for _ in ("board", "alive"):
                    await sockets[-1].receive()
        beats = [asyncio.create_task(beat(socket, 30 * n / how_many)) for n, socket in enumerate(sockets)]
        yield
        for task in beats:
            task.cancel()
        await asyncio.gather(*(socket.close() for socket in sockets))
