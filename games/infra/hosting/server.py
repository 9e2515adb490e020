"""Daphne, with compressed sockets and a limit on what it will take in.

Importing this installs daphne's event loop, so only `serve` does.
"""

import gc
import zlib
from collections.abc import Callable, Sequence
from typing import Any

from autobahn.websocket.compress import (
    PERMESSAGE_COMPRESSION_EXTENSION,
    PerMessageDeflate,
    PerMessageDeflateOffer,
    PerMessageDeflateOfferAccept,
)
from daphne import server
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.web.http import HTTPFactory

from games.infra.hosting.connections import Connection, raise_file_limit
from games.infra.hosting.shares import sockets
from games.infra.pacing import Allowance

# Daphne stores a whole body before the site sees any of it. Up to here the site words its own refusal.
MAX_BODY = 8_000_000
TOO_LARGE = b"This request is too large. The limit for an upload is 1 MB.\n"
# Likewise for a socket's message, as sent and once inflated. Past this the socket is just dropped.
MAX_MESSAGE = 4 * sockets.LONGEST_MESSAGE
BYTES_A_MESSAGE = 150  # Ample for a move.


class BoundedRequest(WebRequest):  # type: ignore[misc]
    received = 0

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length is not None and length > MAX_BODY:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > MAX_BODY:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def process(self) -> None:
        # Daphne would let any sender say where the site's paths begin, and so pass an export off as a page.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        super().process()

    def _refuse(self) -> None:
        if not self.transport.disconnecting:
            head = b"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\nContent-Length: %d\r\n\r\n"
            self.transport.write(head % len(TOO_LARGE) + TOO_LARGE)
            self.transport.loseConnection()


class QuickDeflate(PerMessageDeflate):
    """Compresses each message by itself, and keeps none of zlib's few hundred kB of state in between.

    Level 1 takes a third of the time of autobahn's 6, and makes a board a quarter larger.
    """

    def start_compress_message(self) -> None:
        self._compressor = zlib.compressobj(1, wbits=-self.server_max_window_bits)

    def end_compress_message(self) -> bytes:
        rest: bytes = super().end_compress_message()  # type: ignore[no-untyped-call]
        self._compressor = None
        return rest

    def end_decompress_message(self) -> None:
        super().end_decompress_message()  # type: ignore[no-untyped-call]
        self._decompressor = None


class Backlog:
    """Twisted tells a transport's producer when 64 kB wait to be sent, and when they have gone."""

    is_long = False

    def pauseProducing(self) -> None:
        self.is_long = True

    def resumeProducing(self) -> None:
        self.is_long = False

    def stopProducing(self) -> None:
        pass


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Limits on what never reaches the application: pings, unfinished messages and unread answers."""

    backlog: Backlog | None = None  # Set once the socket is open.
    is_cut_off = False

    def onOpen(self) -> None:
        super().onOpen()
        bytes_a_second = BYTES_A_MESSAGE * sockets.messages_a_second()
        self.received = Allowance(burst=MAX_MESSAGE + 2 * bytes_a_second, per_second=bytes_a_second)
        self.pings = Allowance(burst=10, per_second=1)
        self.backlog = Backlog()
        self.transport.unregisterProducer()  # The HTTP connection that this socket began as.
        self.transport.registerProducer(self.backlog, True)

    def dataReceived(self, data: bytes) -> None:
        if self.backlog is None or self.received.spend(amount=len(data)):
            super().dataReceived(data)
        else:
            self._cut_off()

    def onPing(self, payload: bytes) -> None:
        if self.pings.spend():
            super().onPing(payload)
        else:
            self._cut_off()

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        """The application counts the sockets that were closed for passing a limit."""
        super().onClose(wasClean, sockets.TOO_FAST if self.is_cut_off or self.failedByMe else code, reason)

    def _cut_off(self) -> None:
        """Say why, and read no more. Autobahn drops the connection when no answer comes."""
        self.is_cut_off = True
        self.transport.pauseProducing()
        if self.state == self.STATE_OPEN:
            self.sendClose(code=sockets.TOO_FAST)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self.state in (self.STATE_CLOSING, self.STATE_CLOSED):
            return
        if self.backlog is not None and self.backlog.is_long:
            self.transport.abortConnection()  # A page that is only slow connects again and catches up.
            return
        super().serverSend(content, binary)
        # Twisted would write on its loop's next round, after the other players' boards were drawn too.
        self.transport.doWrite()  # What this leaves unsent, or a broken connection, is the loop's as before.


def _accept_deflate(offers: Sequence[object]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer) and offer.accept_no_context_takeover:
            return PerMessageDeflateOfferAccept(
                offer,
                request_no_context_takeover=True,
                no_context_takeover=True,
                max_message_size=MAX_MESSAGE,
            )
    return None


def serve(application: Any, host: str, port: int, ready: Callable[[], None]) -> bool:
    """Serve until the process is told to stop. False if the address cannot be listened on."""

    def build_protocol(address: Any) -> Any:
        protocol: Any = HTTPFactory.buildProtocol(daphne.http_factory, address)
        protocol.requestFactory = BoundedRequest
        return protocol

    def adjust() -> None:
        daphne.http_factory.protocol = Connection
        daphne.http_factory.buildProtocol = build_protocol
        daphne.ws_factory.protocol = BoundedSocket
        PERMESSAGE_COMPRESSION_EXTENSION["permessage-deflate"]["PMCE"] = QuickDeflate
        daphne.ws_factory.setProtocolOptions(perMessageCompressionAccept=_accept_deflate)
        ready()
        gc.freeze()  # What start-up made lives for good, and need not be searched for garbage again.
        gc.set_threshold(4_000)

    raise_file_limit()
    daphne = server.Server(
        application,
        endpoints=[f"{endpoint}:backlog=1024" for endpoint in build_endpoint_description_strings(host, port)],
        ready_callable=adjust,
        websocket_timeout=-1,
        websocket_max_frame_size=MAX_MESSAGE,
        ping_interval=60,  # Pages send their own heartbeat more often than this.
    )
    daphne.run()
    return not daphne.abort_start
