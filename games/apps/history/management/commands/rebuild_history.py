from typing import Any

from django.core.management.base import BaseCommand
from django.template.defaultfilters import pluralize

from games.apps.history import counting, rebuilding
from games.titles.registry import GAMES


class Command(BaseCommand):
    help = "Work out all ratings and profile figures again, from the results of the finished games."

    def handle(self, *args: Any, **options: Any) -> None:
        for slug, game in GAMES.items():
            try:
                counted = rebuilding.rebuild(slug)
            except KeyboardInterrupt:  # Some rows may be new and others old, so the site finishes the work.
                counting.request_rebuild(slug)
                raise
            self.stdout.write(f"{game.title}: counted {counted:,} game{pluralize(counted)}.")
