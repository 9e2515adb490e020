from datetime import timedelta

from django.utils import timezone

from games.apps.history import counting, rebuilding
from games.apps.history.models import UPLOADS_KEPT, Upload
from games.apps.tables.models import Table
from games.apps.tables.topics import result_changed, table_finished
from games.infra.jobs.models import Task
from games.infra.jobs.registry import Lane, job
from games.titles.registry import GAMES


@job("history.count", Lane.RESULTS, on=table_finished)
def count(table_id: str) -> None:
    """Count every table that waits for it, so that it matters not which worker gets which task."""
    table = Table.objects.filter(pk=table_id).first()
    if table is None:
        return
    if table.is_sealed:
        count.schedule(table_id, table.sealed_until)
        return
    waiting = Task.objects.filter(job=count.name, failures=0).values_list("key", flat=True)
    errors = counting.count(table.game, {table.pk, *map(int, waiting)})
    if table.pk in errors:  # Another table's error is for its own task to report.
        raise errors[table.pk]


@job("history.follow-ruling", Lane.RESULTS, on=result_changed)
def follow_ruling(table_id: str) -> None:
    for table in Table.objects.filter(pk=table_id).only("game"):
        counting.follow_ruling(table.game, table.pk)


@job("history.rebuild", Lane.LONG)
def rebuild(game: str) -> None:
    """With no game named, all of them in turn, which leaves the lane's other thread free."""
    for slug in [game] if game else GAMES:
        rebuilding.rebuild(slug)


@job("history.expire", Lane.LONG, every=timedelta(hours=1))
def forget_old_uploads(_: str) -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - UPLOADS_KEPT).delete()
