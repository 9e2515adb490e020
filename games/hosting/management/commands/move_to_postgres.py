from typing import Any

from django.core.management import CommandParser

from games.hosting import backups
from games.hosting.management.base import HostCommand


class Command(HostCommand):
    help = "Copy the SQLite site in DATA_DIR to the PostgreSQL database at DATABASE_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--overwrite", action="store_true", help="replace a site that is in PostgreSQL")

    def handle(self, *args: Any, overwrite: bool, **options: Any) -> None:
        backups.move_to_postgres(overwrite=overwrite)
        self.stdout.write("The site is in PostgreSQL. Keep DATABASE_URL set; the SQLite file is unchanged.")
