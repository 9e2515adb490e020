"""A game's frames as one blob: a JSON list, compressed. A long game is 100 MB, so it is never held whole."""

import lzma
import re
from collections.abc import Iterable, Iterator
from io import BytesIO

import msgspec

from games.core.engine.frames import Frame

READ_BYTES = 256 * 1024

# The comma before a frame. No string can hold this text, since a string's quotes are escaped.
_BETWEEN_FRAMES = re.compile(rb',(?=\{"at":"[^"]+","state_format":\d+,"state":)')
_decoder = msgspec.json.Decoder(Frame)


def pack(frames: Iterable[Frame]) -> bytes:
    # A small dictionary spans many neighbouring positions, and keeps the server's memory low.
    compressor = lzma.LZMACompressor(preset=1)
    packed = bytearray(compressor.compress(b"["))
    for number, frame in enumerate(frames):
        packed += compressor.compress((b"," if number else b"") + msgspec.json.encode(frame))
    return bytes(packed + compressor.compress(b"]") + compressor.flush())


def unpack(packed: bytes | memoryview) -> Iterator[Frame]:
    with lzma.open(BytesIO(packed)) as text:
        text.read(len("["))
        rest = b""
        while more := text.read(READ_BYTES):
            *whole, rest = _BETWEEN_FRAMES.split(rest + more)
            yield from map(_decoder.decode, whole)
    if last := rest.removesuffix(b"]"):
        yield _decoder.decode(last)
