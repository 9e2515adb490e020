"""What the site calls its bots. These stay English, and whoever shows one passes it through `gettext`."""

from games.core.wording import gettext_noop

SEAT_NAMES = {
    "random": gettext_noop("Random bot"),
    "easy": gettext_noop("Easy bot"),
    "normal": gettext_noop("Normal bot"),
    "hard": gettext_noop("Hard bot"),
}
