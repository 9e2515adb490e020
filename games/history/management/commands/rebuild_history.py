from typing import Any

from django.core.management.base import BaseCommand

from games.history import counting
from games.registry import GAMES


class Command(BaseCommand):
    help = "Work out all ratings and profile figures again, from the results of the finished games."

    def handle(self, *args: Any, **options: Any) -> None:
        for slug, game in GAMES.items():
            self.stdout.write(f"{game.title}: counted {counting.rebuild(slug):,} games.")
