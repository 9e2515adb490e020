from typing import Any

from django.urls import path, re_path

from games.live.consumers import LiveConsumer, NudgeConsumer

sockets: list[Any] = [
    path("ws/nudges/", NudgeConsumer.as_asgi()),
    re_path("", LiveConsumer.as_asgi()),  # It admits nobody.
]
