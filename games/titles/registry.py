"""The games that this site has: the built-in ones, and those of installed packages.

Nothing else in the shared code knows a game by name.
"""

import re
from collections.abc import Iterable
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Literal

from games.core.title import Title
from games.titles import alien_frontiers, moon, planetoria

ENTRY_POINT_GROUP = "slow_orbit.games"
# Not entry points, so that a checkout runs without being installed.
BUILT_IN = (alien_frontiers.TITLE, moon.TITLE, planetoria.TITLE)
SLUG = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")  # It goes into addresses, and into columns of 40 characters.


class PackageError(Exception):
    """An installed game that the site cannot use. The message names its package."""

    def __init__(self, entry: EntryPoint, reason: str) -> None:
        super().__init__(
            f"Cannot load the game {entry.name!r} from {_source(entry)}: {reason}. "
            "Upgrade or uninstall that package."
        )


def load(entries: Iterable[EntryPoint]) -> dict[str, Title]:
    """Every game by its slug: the built-in ones, then these by name."""
    titles = {title.slug: title for title in BUILT_IN}
    sources = dict.fromkeys(titles, "Slow Orbit itself")
    for entry in sorted(entries, key=lambda entry: entry.name):
        title = _title_of(entry)
        for other in titles.values():
            if other.slug == title.slug:
                raise PackageError(entry, f"{sources[other.slug]} already has a game {title.slug!r}")
            if other.board.folder == title.board.folder:  # One would be drawn with the other's templates.
                raise PackageError(
                    entry, f"{sources[other.slug]} already has a board folder {title.board.folder!r}"
                )
        titles[title.slug], sources[title.slug] = title, _source(entry)
    return titles


def _title_of(entry: EntryPoint) -> Title:
    try:
        title = entry.load()
        if not isinstance(title, Title):
            raise TypeError(f"{entry.value} is not a games.core.title.Title")
        if not SLUG.fullmatch(title.slug):
            raise ValueError(f"the slug {title.slug!r} is not 1 to 40 lower-case letters, digits and hyphens")
        if not (templates := title.folder / "templates" / title.board.folder).is_dir():
            raise FileNotFoundError(f"{templates} is missing")
    except Exception as error:  # Importing another project's code can raise anything.
        raise PackageError(entry, f"{type(error).__name__}: {str(error).rstrip('.')}") from error
    return title


def _source(entry: EntryPoint) -> str:
    return f"the package {entry.dist.name} {entry.dist.version}" if entry.dist else entry.value


try:
    TITLES = load(entry_points(group=ENTRY_POINT_GROUP))
except PackageError as error:
    # Starting without the game would lock players out of its tables, and the host might not notice.
    raise SystemExit(str(error)) from error

GAMES = {slug: title.rules for slug, title in TITLES.items()}
BOARDS = {slug: title.board for slug, title in TITLES.items()}


def folders(name: Literal["templates", "static", "locale"]) -> list[Path]:
    """Each game's folder of this name, if it has one."""
    return [title.folder / name for title in TITLES.values() if (title.folder / name).is_dir()]
