"""Migrated databases for tests to copy, since migrating takes longer than most tests.

Each is made once, in `.test_cache/`, under a name that changes whenever a migration does.
"""

import hashlib
import shutil
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).parent.parent
CACHE = ROOT / ".test_cache"


def fingerprint():
    digest = hashlib.sha256(f"{version('django')} {version('django-allauth')}".encode())
    for package in ("accounts", "games"):
        for path in sorted((ROOT / package).rglob("migrations/*.py")):
            digest.update(bytes(path.relative_to(ROOT)) + path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def template(name, build):
    """The folder that `build(folder)` has filled, in this run or an earlier one."""
    CACHE.mkdir(exist_ok=True)
    folder, draft = CACHE / f"{name}-{fingerprint()}", CACHE / f"{name}.draft"
    with FileLock(CACHE / f"{name}.lock"):
        if not folder.exists():
            shutil.rmtree(draft, ignore_errors=True)
            build(draft)
            draft.rename(folder)  # Only now, so that a run which is cut off leaves no half-made template.
    return folder
