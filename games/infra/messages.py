"""Stored sentences. Each is kept as a key with its facts, and is worded when someone reads it."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache
from typing import Any

import msgspec
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from msgspec import Struct

from games.core.bidi import isolated


class Message(Struct, frozen=True, tag_field="key"):
    """A subclass gives its key as `tag`, its facts as fields, and its words in `__str__`.

    Keys and fields are stored, so they never change, and a new field needs a default.

    >>> Verbatim("Hello.").stored()
    {'key': 'verbatim', 'text': 'Hello.'}
    >>> str(Message.load({"key": "verbatim", "text": "Hello."}))
    'Hello.'
    """

    def stored(self) -> dict[str, Any]:
        return dict(msgspec.json.decode(msgspec.json.encode(self)))

    @staticmethod
    def load(stored: dict[str, Any]) -> "Message":
        return msgspec.convert(stored, _class_of(stored["key"]))


class Verbatim(Message, frozen=True, tag="verbatim"):
    """A sentence that is known only in words, such as one that version 0.1.0 stored."""

    text: str

    def __str__(self) -> str:
        return self.text


class Name(Struct, frozen=True):
    """A player's name among a message's facts. Deleting the account empties it."""

    player: str = ""

    def __str__(self) -> str:
        return isolated(self.player) or _("a former player")


def when(moment: datetime) -> str:
    """A moment in the reader's time zone, which it names."""
    return date_format(timezone.localtime(moment), _("D j M, H:i T"))


@cache
def _class_of(key: str) -> type[Message]:
    (found,) = (kind for kind in _descendants(Message) if kind.__struct_config__.tag == key)
    return found


def _descendants(kind: type[Message]) -> Iterator[type[Message]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)
