from datetime import timedelta

from django.utils import timezone

from games.due.models import Task
from games.due.registry import Lane, job
from games.history import counting
from games.history.models import UPLOADS_KEPT, Upload
from games.tables.models import Table
from games.tables.topics import table_finished


@job("history.count", Lane.LONG, on=table_finished)
def count(table_id: str) -> None:
    """Count every table that waits for it, so that it matters not which worker gets which task."""
    table = Table.objects.filter(pk=table_id).first()
    if table is None:
        return
    if table.is_sealed:
        count.schedule(table_id, table.sealed_until)
        return
    waiting = Task.objects.filter(job=count.name).values_list("key", flat=True)
    counting.count(table.game, {table.pk, *map(int, waiting)})


@job("history.expire", Lane.LONG, every=timedelta(hours=1))
def forget_old_uploads(_: str) -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - UPLOADS_KEPT).delete()
