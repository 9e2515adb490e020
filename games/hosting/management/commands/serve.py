from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from games.due.worker import Worker


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site and run its due work."

    def handle(self, *args: Any, **options: Any) -> None:
        # Importing daphne installs its event loop, which no other command wants.
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server

        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)

        from config.asgi import application

        worker = Worker()
        worker.start()
        server = Server(
            application,
            endpoints=build_endpoint_description_strings(host=settings.HOST, port=settings.PORT),
            ready_callable=lambda: self.announce(server),
            websocket_timeout=-1,
        )
        server.run()
        worker.stop()
        if server.abort_start:
            raise CommandError(f"Cannot listen on {settings.HOST}:{settings.PORT}. Set PORT to a free port.")

    def announce(self, server: Any) -> None:
        if not server.abort_start:
            self.stdout.write(f"Slow Orbit is at {settings.SITE_URL}/")
            self.stdout.flush()
