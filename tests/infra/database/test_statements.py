"""The written-out queries of a move read what the ORM reads."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.apps.tables.models import Seat, Table
from games.infra.database import statements


def typed_values(row):
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return {name: (type(value), value) for name, value in values.items()}


def test_select_reads_each_field_as_the_orm_does(ada):
    table = Table.objects.create(
        game="moon", size=2, host=ada, options={"a": [1]}, snapshot=b"\0\xff", bank=timedelta(seconds=1.5)
    )
    seat = Seat.objects.create(table=table, number=0, user=ada, deadline=timezone.now())
    for model, pk in [(Table, table.pk), (Seat, seat.pk), (User, ada.pk)]:
        [row] = statements.select(model, "id = %s", pk, for_update=True)
        assert typed_values(row) == typed_values(model.objects.get(pk=pk))
