import time

from channels.layers import InMemoryChannelLayer


class MemoryLayer(InMemoryChannelLayer):
    """The stock layer sweeps every channel for each message, which is slow with thousands of sockets."""

    next_sweep = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() > self.next_sweep:
            self.next_sweep = time.monotonic() + 10
            super()._clean_expired()  # type: ignore[misc]
