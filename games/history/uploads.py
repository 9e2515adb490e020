"""Opening a record from any Slow Orbit site."""

from accounts.models import User
from games.engine import records
from games.history import checking
from games.history.models import Upload
from games.registry import GAMES
from games.tables import frames


def keep(data: bytes, by: User | None) -> Upload:
    """Check a record and store it for a while. Raises `RecordError`."""
    record = records.read(data)
    game = records.game_of(record, GAMES)
    if record.rules != game.rules_version:
        checking.stated_result(game, record)
        return Upload.objects.create(by=by, record=records.write(record), frames=b"")
    match, positions = checking.play_through(game, record)
    record.result, record.log = match.result(), []
    return Upload.objects.create(by=by, record=records.write(record), frames=frames.compress(positions))
