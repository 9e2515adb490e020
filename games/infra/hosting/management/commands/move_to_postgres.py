from typing import Any

from django.core.management import CommandParser

from games.infra.hosting import replacing
from games.infra.hosting.management.base import HostCommand


class Command(HostCommand):
    help = "Move the SQLite site in DATA_DIR to the PostgreSQL database at DATABASE_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--overwrite", action="store_true", help="replace a site that is in PostgreSQL")

    def handle(self, *args: Any, overwrite: bool, **options: Any) -> None:
        for place in replacing.move_to_postgres(overwrite=overwrite):
            self.stdout.write(f"What was in PostgreSQL is kept in {place}.")
        self.stdout.write("The site is in PostgreSQL. From now on every command needs DATABASE_URL.")
