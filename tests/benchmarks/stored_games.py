"""Do home and the profile stay as quick when a site has kept many games?

    python -m tests.benchmarks.stored_games [--site-games 10000,100000]

It fills a scratch site, and requests each page through Django's test client: all middleware, no socket.
"""

import argparse
import os
import time
from random import Random
from statistics import median

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # They keep all data in a temporary folder.
for name in ("DATABASE_URL", "REDIS_URL", "TEST_SITE"):
    os.environ.pop(name, None)
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402

from accounts.models import User  # noqa: E402
from games.apps.history.models import Outcome  # noqa: E402
from games.apps.tables.models import Seat, Table  # noqa: E402
from tests.apps.history.games import store  # noqa: E402

ROUNDS = 40
OPPONENTS = 500


def measure(players):
    """Each page's median processor time and its queries. The players take turns, so drift hits all alike."""
    clients = {player: Client(headers={"host": "localhost"}) for player in players}
    for player, client in clients.items():
        client.force_login(player)
    for page in ("home", "profile"):
        times, queries = {player: [] for player in players}, {}
        for _ in range(ROUNDS):
            for player, client in clients.items():
                began = time.process_time()
                response = client.get("/" if page == "home" else player.get_absolute_url())
                times[player].append(time.process_time() - began)
                assert response.status_code == 200
        for player, client in clients.items():
            with CaptureQueriesContext(connection) as captured:
                client.get("/" if page == "home" else player.get_absolute_url())
            queries[player] = len(captured)
        few, many = (1000 * median(times[player]) for player in players)
        counts = " and ".join(str(queries[player]) for player in players)
        figures = f"{few:5.1f} ms with 5 games, {many:5.1f} ms with 5,000: {many / few:.2f}×"
        print(f"  {page:8} {figures}; {counts} queries", flush=True)


def copy(first, last):
    """Store the tables with these ids again, seats and outcomes too. SQL is far quicker at it than models."""
    shift = Table.objects.latest("pk").pk + 1 - first
    for model, key in [(Table, "id"), (Seat, "table_id"), (Outcome, "table_id")]:
        values = {field.column: f'"{field.column}"' for field in model._meta.fields}
        values |= {"id": "NULL", key: f"{key} + {shift}"}
        if model is Table:
            values["code"] = "lower(hex(randomblob(6)))"
        name, columns = model._meta.db_table, ", ".join(f'"{column}"' for column in values)
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {name} ({columns}) SELECT {', '.join(values.values())} FROM {name} "
                f"WHERE {key} BETWEEN {first} AND {last}"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--site-games", default="10000,100000", help="sizes of the whole site, rising")
    sizes = [int(size) for size in parser.parse_args().site_games.split(",")]

    call_command("migrate", verbosity=0)
    rng = Random(1)
    newcomer, veteran, *others = User.objects.bulk_create(
        User(username=f"p{n}") for n in range(OPPONENTS + 2)
    )
    lineups = [rng.sample([player, rng.choice(others)], 2) for player in [veteran] * 5_000 + [newcomer] * 5]
    store(lineups)
    pattern = store([rng.sample(others, 2) for _ in range(OPPONENTS)])
    for size in sizes:
        while missing := max(size - Table.objects.count(), 0):
            copy(pattern[0].pk, pattern[:missing][-1].pk)
        print(f"{Table.objects.count():,} stored games", flush=True)
        measure([newcomer, veteran])


if __name__ == "__main__":
    main()
