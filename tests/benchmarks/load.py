"""The two loads, which know a table only as something that makes its next move and times it."""

import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager

REST = 0.025  # Between lone moves: the server falls idle, and no account passes 50 moves a second.


@asynccontextmanager
async def connected(tables):
    async with AsyncExitStack() as stack:
        for table in tables:
            await stack.enter_async_context(table.connected())
        yield tables


async def lone(table, moves=None):
    """Milliseconds from sending each move until the opponent holds it. Secret moves are made, not timed."""
    times = []
    while not table.done and (moves is None or len(times) < moves):
        if (took := await table.move()) is not None:
            times.append(1000 * took)
        await asyncio.sleep(REST)
    return times


async def crowd(tables, seconds):
    """Moves a second while every table plays as fast as it is answered, until time is up or one ends."""
    made, began, ended = 0, time.perf_counter(), None

    async def play(table):
        nonlocal made, ended
        while ended is None:
            await table.move()
            made += ended is None
            if ended is None and (table.done or time.perf_counter() - began > seconds):
                ended = time.perf_counter()

    finished, unanswered = await asyncio.wait(
        [asyncio.create_task(play(t)) for t in tables], timeout=seconds + 8
    )
    for task in finished:
        task.result()
    for task in unanswered:  # Under this load the peer now and then drops a move.
        task.cancel()
        print("  A table's move was never answered.")
    return made / (ended - began)
