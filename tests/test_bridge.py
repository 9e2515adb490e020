import asyncio

from django.http import StreamingHttpResponse

from config.bridge import Bridge

SCOPE = {"method": "GET", "path": "/", "query_string": b"", "http_version": "1.1", "headers": []}


def test_a_long_download_starts_before_it_is_finished(db):
    sent = []

    def pieces():
        yield b"first"
        yield b"%d messages were out" % len(sent)

    def site(environ, start_response):
        start_response("200 OK", [])
        return StreamingHttpResponse(pieces())

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        sent.append(message)

    asyncio.run(Bridge(site, threads=1)(SCOPE, receive, send))
    bodies = [(message.get("body", b""), message.get("more_body", False)) for message in sent[1:]]
    assert bodies == [(b"first", True), (b"2 messages were out", True), (b"", False)]
