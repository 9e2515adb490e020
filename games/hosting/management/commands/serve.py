import asyncio
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from games.due.worker import Worker
from games.live import broadcast


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site and run its due work."

    def handle(self, *args: Any, **options: Any) -> None:
        from games.hosting.server import serve

        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)

        from config.asgi import application

        worker = Worker()

        def ready() -> None:
            broadcast.send_from(asyncio.get_event_loop())
            worker.start()
            self.stdout.write(f"Slow Orbit is at {settings.SITE_URL}/")
            self.stdout.flush()

        if not serve(application, settings.HOST, settings.PORT, ready):
            raise CommandError(f"Cannot listen on {settings.HOST}:{settings.PORT}. Set PORT to a free port.")
        worker.stop()
