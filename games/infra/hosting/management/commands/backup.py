from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from games.infra.hosting import backups
from games.infra.hosting.management.base import HostCommand


class Command(HostCommand):
    help = "Write the whole site, with its keys, to one file. The site can go on running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the file to write; an earlier one becomes FILE.previous")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        previous = backups.back_up(file)
        self.stdout.write(f"The site is backed up in {file}. Keep it private: it holds the site's keys.")
        if previous:
            self.stdout.write(f"The backup that was there is kept as {previous}.")
