"""The public tables that someone could join or watch."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet, Value

from accounts.models import Block, User
from games.apps.tables.models import WITH_SEATS, Seat, Table
from games.titles.registry import BOARDS

SHOWN = 30


def newest(status: Table.Status, viewer: User | AnonymousUser, game: str = "") -> QuerySet[Table]:
    # With a plain True, SQLite is asked for "WHERE public", and no longer reads the index in order.
    tables = Table.objects.filter(status=status, public=Value(True), sealed_until=None)
    tables = tables.filter(game__in=[game] if game else BOARDS)
    if status == Table.Status.OPEN:
        tables = tables.exclude(reserved=True)
    if isinstance(viewer, User):
        blocked = Q(user__in=Block.objects.filter(by=viewer).values("whom"))
        blocking = Q(user__in=Block.objects.filter(whom=viewer).values("by"))
        tables = tables.exclude(Exists(Seat.objects.filter(blocked | blocking, table=OuterRef("pk"))))
    return tables.defer("snapshot", "position").prefetch_related(WITH_SEATS).order_by("-created_at")[:SHOWN]
