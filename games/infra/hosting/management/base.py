from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError


class HostCommand(BaseCommand):
    """A command that reports a file or database error in one line, not a traceback."""

    requires_system_checks: list[str] = []  # They would open the database, and so make an empty one.

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}." if error.filename else error) from None
        except DatabaseError as error:
            raise CommandError(f"The database failed: {error}") from None
