from contextlib import suppress

from games.apps.voyages import jobs, services
from games.apps.voyages.models import Voyage


@jobs.ADVANCE.handler
def advance(voyage_id: int) -> None:
    with suppress(Voyage.DoesNotExist):
        services.advance(voyage_id)
