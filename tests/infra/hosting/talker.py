"""The site's server, around an application that sends each socket far more than any buffer holds."""

import asyncio

from django.conf import settings


async def application(scope, receive, send):
    await receive()
    if scope["type"] == "http":
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})
        return
    await send({"type": "websocket.accept"})
    closed = asyncio.ensure_future(receive())
    for _ in range(2_000):
        await send({"type": "websocket.send", "text": "x" * 30_000})
        await asyncio.sleep(0)
    print("The socket was dropped." if closed.done() else "The socket is still open.", flush=True)


def serve():
    from games.infra.hosting import (
        server,  # It installs daphne's event loop, which pytest's process must not have.
    )

    server.serve(application, settings.HOST, settings.PORT, lambda: None)
