"""The coach's own child processes, so that no game ever waits for a hint or a review."""

from django.conf import settings

from games.core.bots.pool import Pool

for_hints = Pool(settings.BOT_NICENESS, size=1)
for_reviews = Pool(settings.BOT_NICENESS, size=1)
