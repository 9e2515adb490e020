"""Django's command line, with a short overview and a check that a command has a site to work on."""

import os
import secrets
import sys
from textwrap import fill
from typing import NamedTuple

import django
from django.core.management import CommandError, execute_from_command_line, get_commands, load_command_class

from games import VERSION


class Commands(NamedTuple):
    """The names of the project's own commands."""

    hosting: tuple[str, ...]  # These make or check the site themselves.
    need_site: tuple[str, ...]
    standalone: tuple[str, ...]  # These need no site.
    unlisted: tuple[str, ...]  # Developers' tools, which need no site and are left out of the overview.


def run(commands: Commands) -> None:
    arguments = sys.argv[1:] or ["help"]
    name = arguments[0]
    wants_help = name == "help" or "--help" in arguments or "-h" in arguments
    if wants_help or name in (*commands.standalone, *commands.unlisted):
        # Otherwise the settings would create DATA_DIR, only to store a new key in it.
        os.environ.setdefault("SECRET_KEY", secrets.token_urlsafe())
    if name in ("version", "--version"):
        print(f"Slow Orbit {VERSION}")
    elif wants_help and len(arguments) == 1:
        print(_overview(commands))
    else:
        if name in (*commands.need_site, "sendtestemail") and not wants_help:
            _require_site()
        execute_from_command_line()


def _overview(commands: Commands) -> str:
    """Django's own list would bury these among forty others."""
    django.setup()
    lines = ["Usage: slow-orbit COMMAND. `slow-orbit help COMMAND` gives its arguments."]
    for names in (commands.hosting, commands.need_site, commands.standalone):
        lines.append("")
        for name in names:
            about = load_command_class(get_commands()[name], name).help
            lines.append(fill(about, 100, initial_indent=f"  {name:18}", subsequent_indent=" " * 20))
    return "\n".join([*lines, "", "Settings such as PORT and DATA_DIR are environment variables."])


def _require_site() -> None:
    django.setup()
    from games.infra.hosting import database, processes  # They import models.

    try:
        database.require_site()
        processes.require_the_sites_keys()
    except CommandError as error:
        sys.exit(f"CommandError: {error}")
