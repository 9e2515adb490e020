"""Secrets that a site makes for itself, once."""

from collections.abc import Callable
from pathlib import Path

from filelock import FileLock


def kept_secret(path: Path, make: Callable[[], str]) -> str:
    """The secret in this file, which is made first if need be. Only its owner can read it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.stat().st_size:
            path.write_text(make())
        return path.read_text().strip()
