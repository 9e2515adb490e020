from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from games.infra.hosting import replacing
from games.infra.hosting.management.base import HostCommand


class Command(HostCommand):
    help = "Bring a site back from a backup, into DATA_DIR and, if it is set, DATABASE_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote")
        parser.add_argument("--overwrite", action="store_true", help="replace the site that is there")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        for place in replacing.restore(file, overwrite=overwrite):
            self.stdout.write(f"What was here is kept in {place}.")
        self.stdout.write("The site is restored. Start it with `serve`.")
