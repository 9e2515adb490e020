"""The channel layer of a site with Redis.

Groups stay in each process's memory, and Redis only repeats each message to the other processes. So
while Redis is away, sockets still connect and hear of their own process's changes; the layers of
channels-redis refuse them. When Redis is back, each page is told to fetch what it missed.
"""

import asyncio
import logging
import secrets
from contextlib import suppress
from typing import Any

import msgspec
from channels.exceptions import ChannelFull
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from games.infra.sockets.layer import MemoryLayer

logger = logging.getLogger(__name__)

PATIENCE = 2  # Seconds for Redis to answer.
QUIET = 10  # After so many seconds without a message, Redis is asked whether it is still there.
MISSED = {"type": "nudge", "about": "missed"}


class Relayed(msgspec.Struct, array_like=True):
    sender: str
    group: str
    message: dict[str, Any]


class RelayLayer(MemoryLayer):
    def __init__(self, url: str) -> None:
        super().__init__()
        self.name = secrets.token_hex(8)
        timeouts: dict[str, Any] = {"socket_timeout": PATIENCE, "socket_connect_timeout": PATIENCE}
        # A kept connection may have died, so sending tries twice. Listening must notice every break.
        self.mouth = Redis.from_url(url, retry=Retry(NoBackoff(), 1), **timeouts)
        self.ear = Redis.from_url(url, retry=Retry(NoBackoff(), 0), **timeouts)
        # Redis shares its topics among its numbered databases, which may belong to different sites.
        self.topic = f"slow-orbit.{self.ear.connection_pool.connection_kwargs.get('db', 0)}"
        self.listener: asyncio.Task[None] | None = None
        self.in_order = asyncio.Lock()
        self.deaf = False

    async def group_add(self, group: str, channel: str) -> None:
        self.listener = self.listener or asyncio.create_task(self._keep_listening())
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        await super().group_send(group, message)
        async with asyncio.timeout(2 * PATIENCE), self.in_order:
            await self.mouth.publish(self.topic, msgspec.json.encode(Relayed(self.name, group, message)))

    async def _keep_listening(self) -> None:
        while True:
            try:
                await self._listen()
            except (RedisError, OSError, msgspec.DecodeError) as error:
                if not self.deaf:
                    logger.warning("Redis is away, so pages hear late of other processes: %r", error)
                self.deaf = True
                await asyncio.sleep(1)

    async def _listen(self) -> None:
        async with self.ear.pubsub() as subscription:
            await subscription.subscribe(self.topic)
            while True:
                heard = await subscription.get_message(timeout=QUIET)
                if heard is None:
                    await subscription.ping()
                    heard = await subscription.get_message(timeout=PATIENCE)
                if heard is None:
                    raise TimeoutError("Redis does not answer.")
                if heard["type"] == "subscribe" and self.deaf:
                    self.deaf = False
                    await self._tell_every_page()
                elif heard["type"] == "message":
                    relayed = msgspec.json.decode(heard["data"], type=Relayed)
                    if relayed.sender != self.name:
                        await super().group_send(relayed.group, relayed.message)

    async def _tell_every_page(self) -> None:
        for channel in {channel for members in self.groups.values() for channel in members}:
            with suppress(ChannelFull):
                await self.send(channel, MISSED)
