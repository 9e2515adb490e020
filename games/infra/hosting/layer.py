"""The channel layer of a site with Redis.

Groups stay in each process's memory, and Redis only repeats each message to the other processes. So
while Redis is down, sockets still connect and get their own process's changes; the layers of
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

REPLY_TIMEOUT = 2  # Seconds for Redis to answer.
PING_AFTER_SECONDS = 10  # Without a message. A dead connection would otherwise look like a quiet one.
MISSED = {"type": "nudge", "about": "missed"}


class Relayed(msgspec.Struct, array_like=True):
    sender: str
    group: str
    message: dict[str, Any]


class RelayLayer(MemoryLayer):
    def __init__(self, url: str) -> None:
        super().__init__()
        self.name = secrets.token_hex(8)
        timeouts: dict[str, Any] = {"socket_timeout": REPLY_TIMEOUT, "socket_connect_timeout": REPLY_TIMEOUT}
        # A kept connection may have died, so sending tries twice. Listening must notice every break.
        self.publisher = Redis.from_url(url, retry=Retry(NoBackoff(), 1), **timeouts)
        self.subscriber = Redis.from_url(url, retry=Retry(NoBackoff(), 0), **timeouts)
        # Redis shares its topics among its numbered databases, which may belong to different sites.
        self.topic = f"slow-orbit.{self.subscriber.connection_pool.connection_kwargs.get('db', 0)}"
        self.listener: asyncio.Task[None] | None = None
        self.in_order = asyncio.Lock()
        self.is_disconnected = False

    async def group_add(self, group: str, channel: str) -> None:
        self.listener = self.listener or asyncio.create_task(self._keep_listening())
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        await super().group_send(group, message)
        async with asyncio.timeout(2 * REPLY_TIMEOUT), self.in_order:
            await self.publisher.publish(self.topic, msgspec.json.encode(Relayed(self.name, group, message)))

    async def _keep_listening(self) -> None:
        while True:
            try:
                await self._listen()
            except (RedisError, OSError, msgspec.DecodeError) as error:
                if not self.is_disconnected:
                    logger.warning("Redis is down, so pages are updated late by other processes: %r", error)
                self.is_disconnected = True
                await asyncio.sleep(1)

    async def _listen(self) -> None:
        async with self.subscriber.pubsub() as subscription:
            await subscription.subscribe(self.topic)
            while True:
                received = await subscription.get_message(timeout=PING_AFTER_SECONDS)
                if received is None:
                    await subscription.ping()
                    received = await subscription.get_message(timeout=REPLY_TIMEOUT)
                if received is None:
                    raise TimeoutError("Redis does not answer.")
                if received["type"] == "subscribe" and self.is_disconnected:
                    self.is_disconnected = False
                    await self._notify_every_page()
                elif received["type"] == "message":
                    relayed = msgspec.json.decode(received["data"], type=Relayed)
                    if relayed.sender != self.name:
                        await super().group_send(relayed.group, relayed.message)

    async def _notify_every_page(self) -> None:
        for channel in {channel for members in self.groups.values() for channel in members}:
            with suppress(ChannelFull):
                await self.send(channel, MISSED)
