"""The `slow-orbit` command, which is also `manage.py`."""

import os
import secrets
import sys
from textwrap import fill

import django
from django.core.management import CommandError, execute_from_command_line, get_commands, load_command_class

from config import VERSION, platforms

RUN_A_SITE = ("serve", "work", "demo", "backup", "restore", "move_to_postgres")
NEED_A_SITE = ("token", "signups", "suspend", "resetlink", "remove_chat", "rebuild_history")
NEED_NO_SITE = ("replay", "selfplay")
BOT_TOOLS = ("duel", "tune", "fitchances")


def main() -> None:
    platforms.require_supported()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    arguments = sys.argv[1:] or ["help"]
    name = arguments[0]
    wants_help = name == "help" or "--help" in arguments or "-h" in arguments
    if wants_help or name in (*NEED_NO_SITE, *BOT_TOOLS):
        os.environ.setdefault("SECRET_KEY", secrets.token_urlsafe())  # Or a DATA_DIR would be made for one.
    if name in ("version", "--version"):
        print(f"Slow Orbit {VERSION}")
    elif wants_help and len(arguments) == 1:
        print(_overview())
    else:
        if name in (*NEED_A_SITE, "sendtestemail") and not wants_help:
            _require_site()
        execute_from_command_line()


def _overview() -> str:
    """Django's own list would bury these among forty others."""
    django.setup()
    lines = ["Usage: slow-orbit COMMAND. `slow-orbit help COMMAND` gives its arguments."]
    for names in (RUN_A_SITE, NEED_A_SITE, NEED_NO_SITE):
        lines.append("")
        for name in names:
            about = load_command_class(get_commands()[name], name).help
            lines.append(fill(about, 100, initial_indent=f"  {name:18}", subsequent_indent=" " * 20))
    return "\n".join([*lines, "", "Settings such as PORT and DATA_DIR are environment variables."])


def _require_site() -> None:
    django.setup()
    from games.infra.hosting import database, processes

    try:
        database.require_site()
        processes.require_the_sites_keys()
    except CommandError as error:
        sys.exit(f"CommandError: {error}")
