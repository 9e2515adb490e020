import asyncio
import signal
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from games.infra.hosting import startup
from games.infra.hosting.management.base import HostCommand
from games.infra.jobs.worker import Worker
from games.infra.sockets import broadcast


class Command(HostCommand):
    help = "Run the site's due work (bots, clocks, notices, leagues) without serving pages. Needs Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "Set REDIS_URL: without Redis, open pages would not hear of what this process does. "
                "A site of one process needs only `serve`, which does its own due work."
            )
        startup.check_settings()
        loop = asyncio.new_event_loop()  # It carries this process's changes to Redis.
        broadcast.send_from(loop)
        worker = Worker()
        with startup.running_site(self.stderr.write):
            for ending in (signal.SIGINT, signal.SIGTERM):
                loop.add_signal_handler(ending, loop.stop)
            worker.start()
            self.stdout.write(f"Slow Orbit is doing its due work.\n{startup.describe_storage()}")
            self.stdout.flush()
            loop.run_forever()
            worker.stop()
            startup.force_exit_later()
