"""Where the site runs. `make` runs this before anything is installed, with whatever Python it was given."""

import platform
import sys

OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 14)


def require_supported() -> None:
    """End with one line, in place of a compiler's errors or a missing module."""
    system, python = platform.system(), tuple(sys.version_info[:2])
    if system != "Linux" and (system, platform.machine()) != ("Darwin", "arm64"):
        sys.exit(
            "Slow Orbit runs on Linux and on Macs with Apple silicon. Here, use WSL or a Linux container."
        )
    if not OLDEST_PYTHON <= python <= NEWEST_PYTHON:
        oldest, newest, found = (".".join(map(str, one)) for one in (OLDEST_PYTHON, NEWEST_PYTHON, python))
        sys.exit(
            f"Slow Orbit needs Python {oldest} to {newest}, and this is {found}. "
            f"Use another, as in: make PYTHON=python{newest}"
        )


if __name__ == "__main__":
    require_supported()
