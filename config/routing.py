from typing import Any

from django.urls import path, re_path

from games.live.consumers import LiveConsumer, NudgeConsumer
from games.tables.consumers import TableConsumer

sockets: list[Any] = [
    path("ws/nudges/", NudgeConsumer.as_asgi()),
    path("ws/tables/<slug:code>/", TableConsumer.as_asgi()),
    re_path("", LiveConsumer.as_asgi()),  # It admits nobody.
]
