import time
from asyncio import Queue, QueueFull
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer


class MemoryLayer(InMemoryChannelLayer):
    """The stock layer, without three costs that it has for each message."""

    next_sweep = 0.0

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        """No deep copy: none of our consumers changes a message."""
        if channel not in self.channels:
            self.channels[channel] = Queue(self.capacity)
        try:
            self.channels[channel].put_nowait((time.time() + self.expiry, message))
        except QueueFull:
            raise ChannelFull(channel) from None

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """No task for each member."""
        for channel in self.groups.get(group, ()):
            with suppress(ChannelFull):
                await self.send(channel, message)

    def _clean_expired(self) -> None:
        """A sweep looks at every channel, which is slow with thousands of sockets."""
        if time.monotonic() > self.next_sweep:
            self.next_sweep = time.monotonic() + 10
            super()._clean_expired()  # type: ignore[misc]
