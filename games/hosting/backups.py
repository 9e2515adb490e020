"""A backup is a zip file of a SQLite database and the site's keys, whichever database the site runs on."""

import lzma
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from games.hosting import copying, startup
from games.tables.models import Table

FORMAT = 1
MANIFEST = "slow-orbit-backup.json"
DATABASE = "slow-orbit.sqlite3"
KEYS = {"secret-key": "SECRET_KEY", "vapid-key": "VAPID_KEY"}  # Each file, and the variable that beats it.
DAMAGE = (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, lzma.LZMAError, zlib.error)


class Manifest(msgspec.Struct):
    format: int


def back_up(file: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if not startup.site_exists():
        raise CommandError(
            f"There is no site to back up. Are DATA_DIR ({settings.DATA_DIR}) and DATABASE_URL right?"
        )
    if file.exists() and not _may_replace(file):
        raise CommandError(f"{file} exists and is not an earlier backup. Choose another name.")
    file.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(file.parent, os.W_OK):
        raise CommandError(f"Cannot write to the folder {file.parent.resolve()}. Name a file somewhere else.")
    with _scratch(file.parent) as scratch:
        if connection.vendor == "sqlite":
            snapshot(settings.DATA_DIR / DATABASE, scratch / DATABASE)
        else:
            copying.postgres_to_file(scratch / DATABASE)
        draft = scratch / "backup"
        draft.touch(mode=0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, msgspec.json.encode(Manifest(FORMAT)))
            archive.write(scratch / DATABASE, DATABASE)
            for name, key in _keys_in_use().items():
                archive.writestr(name, key)
        _put(draft, file)


def restore(file: Path, *, overwrite: bool) -> Path | None:
    """Nothing changes until the whole backup is checked. Returns where a replaced SQLite site was put."""
    with startup.holding_data_dir(alone=True), _scratch(settings.DATA_DIR) as scratch:
        if (replacing := startup.site_exists()) and not overwrite:
            raise CommandError("There is a site here already. To replace it, add --overwrite.")
        _unpack(file, scratch)
        _check_database(scratch / DATABASE)
        names = [name for name in KEYS if (scratch / name).exists()]
        aside = None
        if connection.vendor == "sqlite":
            aside = _set_aside() if replacing else None
            for stray in settings.DATA_DIR.glob(f"{DATABASE}-*"):
                stray.unlink()  # SQLite would apply an old write-ahead log to the new file.
            names.append(DATABASE)
        else:
            copying.file_to_postgres(scratch / DATABASE)
        for name in names:
            _put(scratch / name, settings.DATA_DIR / name)
    return aside


def move_to_postgres(*, overwrite: bool) -> None:
    source = settings.DATA_DIR / DATABASE
    if connection.vendor != "postgresql":
        raise CommandError("Set DATABASE_URL to the PostgreSQL database that the site is to move to.")
    if not source.exists():
        raise CommandError(f"There is no SQLite site in {settings.DATA_DIR}. Is DATA_DIR right?")
    with startup.holding_data_dir(alone=True), _scratch(settings.DATA_DIR) as scratch:
        if startup.site_exists() and not overwrite:
            raise CommandError("DATABASE_URL holds a site already. To replace it, add --overwrite.")
        snapshot(source, scratch / DATABASE)
        _check_database(scratch / DATABASE)
        copying.file_to_postgres(scratch / DATABASE)


def overridden_keys() -> list[str]:
    """The variables that would keep a restored key from being used."""
    return [
        variable
        for name, variable in KEYS.items()
        if (path := settings.DATA_DIR / name).exists()
        and os.environ.get(variable, "") not in ("", path.read_text().strip())
    ]


def snapshot(source: Path, target: Path) -> None:
    """Copy a SQLite database as it stands at one instant, without holding up its writers."""
    with copying.opened(source) as database, database.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(target)])


@contextmanager
def _scratch(beside: Path) -> Iterator[Path]:
    """A private folder from which a file can be moved into place in one step."""
    with TemporaryDirectory(prefix=".slow-orbit-", dir=beside) as folder:
        yield Path(folder)


def _put(draft: Path, place: Path) -> None:
    draft.chmod(0o600)
    with draft.open("rb") as written:
        os.fsync(written.fileno())
    draft.replace(place)


def _keys_in_use() -> dict[str, str]:
    kept = {name: path.read_text() for name in KEYS if (path := settings.DATA_DIR / name).exists()}
    return kept | {name: key for name, variable in KEYS.items() if (key := os.environ.get(variable))}


def _may_replace(file: Path) -> bool:
    if not file.is_file():
        return False
    try:
        with ZipFile(file) as archive:
            return MANIFEST in archive.namelist()
    except BadZipFile:
        return not file.stat().st_size


def _unpack(file: Path, folder: Path) -> None:
    try:
        with ZipFile(file) as archive:
            found = msgspec.json.decode(archive.read(MANIFEST), type=Manifest).format
            if found != FORMAT:
                raise CommandError(f"{file} has backup format {found}, and this version reads {FORMAT}.")
            # A site makes its VAPID key only when it first needs one.
            for name in {DATABASE, "secret-key"} | (KEYS.keys() & archive.namelist()):
                archive.extract(name, folder)
    except (*DAMAGE, msgspec.DecodeError):
        raise CommandError(f"{file} is damaged, or is not a backup of Slow Orbit.") from None


def _check_database(file: Path) -> None:
    try:
        with copying.opened(file) as database, database.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            intact = cursor.fetchall() == [("ok",)]
            sound = intact and Table._meta.db_table in database.introspection.table_names()
            if sound and startup.is_from_later_version(database):
                raise CommandError("That site belongs to a later version of Slow Orbit. Upgrade first.")
    except DatabaseError:
        sound = False
    if not sound:
        raise CommandError("That database is damaged, or is not one of Slow Orbit.")


def _set_aside() -> Path:
    """The files are moved as they are, since a site that is being replaced may be too broken to back up."""
    aside = Path(mkdtemp(prefix=f"replaced-{timezone.now():%Y-%m-%d}-", dir=settings.DATA_DIR))
    for name in (DATABASE, *KEYS):
        for path in list(settings.DATA_DIR.glob(f"{name}*")):
            path.rename(aside / path.name)
    return aside
