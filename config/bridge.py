"""Serving Django's WSGI handler from ASGI, on a fixed pool of threads.

Django's own ASGI handler opens a database connection for every request; a fixed pool keeps them.
a2wsgi's middleware does that too, but goes back and forth between the loop and the thread five times
a request. Daphne holds both bodies in memory anyway, so one trip will do.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from io import BytesIO
from itertools import chain
from typing import Any

from a2wsgi.wsgi import build_environ

Message = dict[str, Any]
Send = Callable[[Message], Coroutine[Any, Any, None]]


class Bridge:
    def __init__(self, wsgi: Any, threads: int) -> None:
        self.wsgi = wsgi
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix="pages")

    async def __call__(
        self,
        scope: Any,
        receive: Callable[[], Awaitable[Message]],
        send: Send,
    ) -> None:
        body: Any = BytesIO()
        while (message := await receive())["type"] == "http.request":
            body.write(message.get("body", b""))
            if not message.get("more_body"):
                environ: Any = build_environ(scope, body)
                environ["CONTENT_LENGTH"] = str(body.tell())
                body.seek(0)
                loop = asyncio.get_running_loop()
                answer = loop.run_in_executor(
                    self.pool, copy_context().run, self._answer, environ, send, loop
                )
                for reply in await answer:
                    await send(reply)
                return

    def _answer(self, environ: Any, send: Send, loop: asyncio.AbstractEventLoop) -> tuple[Message, ...]:
        """The messages that are still to be sent. A download of unknown length goes out as it is made."""
        head: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            head["status"] = int(status[:3])
            head["headers"] = [
                (name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
            ]

        response = self.wsgi(environ, start_response)
        try:
            if response.streaming and not response.has_header("Content-Length"):
                pieces = ({"type": "http.response.body", "body": one, "more_body": True} for one in response)
                for message in chain([head], pieces):
                    asyncio.run_coroutine_threadsafe(send(message), loop).result()
                return ({"type": "http.response.body"},)
            return head, {"type": "http.response.body", "body": b"".join(response)}
        finally:
            response.close()
