from django.utils.translation import gettext as _

from games.apps.daily.models import Attempt
from games.apps.tables import hooks
from games.apps.tables.models import Seat


@hooks.forfeit_costs.connect
def warn_of_only_attempt(seat: Seat) -> list[str]:
    if seat.table.is_sealed and Attempt.objects.filter(table=seat.table).exists():
        return [_("This is today's one try. It will not count, and you cannot start another.")]
    return []
