"""One visitor who does one thing as hard as the limits allow, against the benchmark's own site on loopback.

It runs in a process of its own, so that its work does not delay the client that times the moves.
"""

import asyncio
import os
from collections import Counter
from contextlib import AsyncExitStack, suppress

import aiohttp

ADDRESS = "192.0.2.66"  # It is only ever named in X-Forwarded-For, as a proxy would name it.
AT_ONCE = 8
MOST_ROUNDS = 5_000
MOST_SECONDS = 120


class HeavyVisitor:
    def __init__(self, http, port, tally):
        self.http, self.port, self.tally = http, port, tally

    async def fetch(self, method, path, **options):
        async with self.http.request(method, path, allow_redirects=False, **options) as answer:
            self.tally[f"answered {answer.status}"] += 1
            if answer.status == 201:
                return await answer.json()
            async for _ in answer.content.iter_any():
                pass
        return None

    async def keep(self, step, at_once=AT_ONCE):
        async def again_and_again():
            for _ in range(MOST_ROUNDS):
                try:
                    await step()
                except (aiohttp.ClientError, OSError):
                    self.tally["refused or cut off"] += 1

        await asyncio.gather(*(again_and_again() for _ in range(at_once)))

    async def flood(self, message):
        async with self.http.ws_connect("/ws/nudges/", compress=15) as socket:
            for _ in range(2_000):
                await socket.send_str(message)
                await asyncio.sleep(0)
            async for _ in socket:
                pass
        self.tally["refused or cut off"] += 1

    async def padded(self):
        await self.keep(lambda: self.flood("{}".ljust(1_000_000)), at_once=2)

    async def rapid(self):
        await self.keep(lambda: self.flood("{}"), at_once=2)

    async def sockets(self, path, how_many):
        """Open all that it may at one table, and send heartbeats just under the limit."""
        async with AsyncExitStack() as stack:
            opened = []
            with suppress(aiohttp.WSServerHandshakeError):
                for _ in range(how_many):
                    opened.append(await stack.enter_async_context(self.http.ws_connect(path, compress=15)))
                    self.tally["open"] += 1
            for number in range(MOST_ROUNDS):
                await opened[number % 5].send_str("{}")
                await asyncio.sleep(1 / 55)

    async def exports(self):
        await self.keep(lambda: self.fetch("POST", "/settings/export/"))

    async def downloads(self, path):
        await self.keep(lambda: self.fetch("GET", path))

    async def bots(self, game, how_many):
        """Open tables against three `hard` bots. Resign at every other one, and leave the rest running."""
        for number in range(how_many):
            body = {"game": game, "seats": 4, "bots": ["hard"] * 3}
            if (table := await self.fetch("POST", "/api/v1/tables", json=body)) and number % 2:
                await self.fetch("POST", f"/tables/{table['code']}/resign/")

    async def reviews(self, paths):
        for path in paths:
            await self.fetch("POST", path)

    async def polling(self, paths):
        rounds = iter(paths * MOST_ROUNDS)
        await self.keep(lambda: self.fetch("GET", next(rounds)))

    async def half_sent(self, how_many):
        """Open so many, and replace each that the site drops."""

        async def hold():
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            try:
                writer.write(b"GET / HTTP/1.1\r\nHost: local")
                await reader.read()
                self.tally["refused or cut off"] += 1
                await asyncio.sleep(2)
            finally:
                writer.close()

        await self.keep(hold, how_many)


def run(port, headers, action, arguments, pipe):
    """Act until the pipe has a message, then answer with a tally of what the site did."""
    tally = Counter()

    async def act():
        async with aiohttp.ClientSession(
            f"http://127.0.0.1:{port}",
            headers={**headers, "X-Forwarded-For": ADDRESS, "Origin": f"http://127.0.0.1:{port}"},
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
        ) as http:
            acting = asyncio.create_task(getattr(HeavyVisitor(http, port, tally), action)(*arguments))
            pipe.send("started")
            await asyncio.to_thread(pipe.poll, MOST_SECONDS)
            if acting.done():
                acting.result()
            pipe.send(dict(tally))
            os._exit(0)  # As a client that hangs up.

    os.nice(19)  # A real visitor has a machine of their own.
    asyncio.run(act())
