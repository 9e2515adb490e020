"""Opening a record from any Slow Orbit site."""

import logging

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from games.apps.history import checking
from games.apps.history.models import Upload
from games.core.bots.pool import Pool, PoolError
from games.core.engine import records
from games.titles.registry import GAMES

logger = logging.getLogger(__name__)

CHECK_TIMEOUT = 20  # Seconds. A check runs in a child process, where it can be stopped.

_pool = Pool(settings.BOT_NICENESS, size=2)


def store(data: bytes, by: User | None) -> Upload:
    """Check a record and store it for a while. Raises `RecordError`."""
    record = records.read(data)
    game = records.game_of(record, GAMES)
    if not game.knows_rules(record.rules):
        checking.stated_result(game, record)
        return Upload.objects.create(by=by, record=records.write(record), frames=b"")
    try:
        found = _pool.run(checking.check, game, record, timeout=CHECK_TIMEOUT)
    except PoolError as fault:
        logger.warning("An uploaded record of %s was not checked. %s", game.slug, fault)
        raise records.RecordError(
            _("This record could not be checked in the limit of %(seconds)d s.") % {"seconds": CHECK_TIMEOUT}
        ) from None
    if isinstance(found, records.RecordError):
        raise found
    record.result, frames = found
    record.log = []
    return Upload.objects.create(by=by, record=records.write(record), frames=frames)
