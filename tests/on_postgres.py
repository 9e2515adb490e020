"""`python -m tests.on_postgres [ARGUMENTS]` runs pytest on a PostgreSQL server that it starts itself."""

import os
import subprocess
import sys

from tests.infra.hosting.services import Postgres


def pytest_collection_modifyitems(items):
    """Keep the tests that use the database."""
    items[:] = [
        item
        for item in items
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames)
    ]


if __name__ == "__main__":
    with Postgres() as postgres:
        env = {**os.environ, "DATABASE_URL": postgres.url()}
        # Browser tests and slow ones start sites of their own, whatever the database is here.
        chosen = ["-m", "not browser and not slow", "-p", "tests.on_postgres"]
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *chosen, *sys.argv[1:]], env=env))
