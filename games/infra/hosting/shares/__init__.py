"""Fair shares: ASGI middleware that bounds what one account or address can take. See `docs/limits.md`."""
