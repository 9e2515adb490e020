from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth import user_logged_out
from django.dispatch import receiver

from accounts.hooks import deleting, deletion_costs, renamed
from accounts.models import User
from games.apps.notices.hooks import hours_changed
from games.apps.tables import hooks, jobs, missing_games, outages
from games.apps.tables.deletion import describe_costs, remove_player
from games.apps.tables.models import Table
from games.apps.tables.seating import refresh_pages
from games.infra.jobs import heartbeat
from games.infra.sockets import broadcast


@heartbeat.resumed.connect
def refund_outage(since: datetime, until: datetime) -> None:
    outages.refund_outage(since, until)


@heartbeat.set_back.connect
def set_clocks_back(by: timedelta) -> None:
    outages.set_back(by)


@heartbeat.started.connect
def check_for_missing_games() -> None:
    missing_games.check_at_start()


@receiver(user_logged_out)
def close_sockets(user: User | None, **kwargs: Any) -> None:
    if user is not None:
        broadcast.send(broadcast.user_group(user.pk), {"type": "signed.out"})


@deleting.connect
def leave_every_table(user: User) -> None:
    remove_player(user)


@deletion_costs.connect
def list_forfeits(user: User) -> str:
    return describe_costs(user)


@renamed.connect
def show_new_name(user: User, old: str) -> None:
    for table in Table.objects.filter(seats__user=user, status=Table.Status.OPEN).distinct():
        refresh_pages(table)


@hours_changed.connect
def reschedule_alerts(user_id: int) -> None:
    jobs.RESCHEDULE_ALERTS.schedule(user_id)


@hooks.table_finished.connect
def archive_and_notify(table: Table) -> None:
    jobs.PACK.schedule(table.pk)
    jobs.NOTIFY_RESULT.schedule(table.pk)


@hooks.result_changed.connect
def notify_of_ruling(table: Table) -> None:
    jobs.NOTIFY_RULING.schedule(table.pk)
