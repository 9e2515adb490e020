"""The model field of `Table.event`."""

import json
from typing import TYPE_CHECKING, Any

from django.db import models

import games.apps.tables.events  # noqa: F401  A stored key is known only once its class is imported.
from games.infra.messages import Message

if TYPE_CHECKING:
    Field = models.Field[Message | None, Message | None]
else:
    Field = models.Field


class MessageField(Field):
    """Holds a `Message`, stored as JSON text. A template prints it in the reader's language."""

    empty_strings_allowed = False

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Message | None:
        return None if value is None else Message.load(json.loads(value))

    def to_python(self, value: Any) -> Any:
        return self.from_db_value(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Message | None) -> str | None:
        return None if value is None else json.dumps(value.stored())

    def value_to_string(self, obj: models.Model) -> str:
        return self.get_prep_value(self.value_from_object(obj)) or ""
