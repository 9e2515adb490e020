"""Undocumented names of libraries that we rely on. If one goes, our override would silently stop running."""

import asyncio
import inspect
from unittest.mock import patch

import pytest
from channels.consumer import AsyncConsumer
from channels.layers import InMemoryChannelLayer
from django.core.cache.backends.redis import RedisCache
from django.db import connection
from django.db.backends.sqlite3 import base as sqlite
from django.db.migrations.executor import MigrationExecutor

from games.infra.database.sqlite.base import DatabaseWrapper
from games.infra.hosting import copying
from games.infra.hosting.cache import SharedCache
from games.infra.hosting.layer import RelayLayer
from games.infra.jobs.models import Task
from games.infra.sockets.layer import MemoryLayer


def parameters(function):
    return list(inspect.signature(function).parameters)


@pytest.mark.parametrize(
    "name", ["_start_transaction_under_autocommit", "_commit", "_rollback", "_close", "create_cursor"]
)
def test_the_sqlite_backend_overrides_methods_that_django_has(name):
    assert parameters(getattr(sqlite.DatabaseWrapper, name)) == parameters(vars(DatabaseWrapper)[name])


def test_the_memory_layer_fills_the_queues_that_channels_reads_and_sweeps():
    async def send_and_receive():
        layer = MemoryLayer()
        await layer.group_add("group", "channel")
        await layer.group_send("group", {"type": "hello"})
        return await asyncio.wait_for(layer.receive("channel"), 60), layer.next_sweep > 0

    assert asyncio.run(send_and_receive()) == ({"type": "hello"}, True)


def test_the_redis_layer_finds_its_database_number_and_its_members():
    layer = RelayLayer("redis://127.0.0.1/3")  # It connects only when it is used.
    asyncio.run(InMemoryChannelLayer.group_add(layer, "group", "channel"))
    assert (layer.topic, list(layer.groups["group"])) == ("slow-orbit.3", ["channel"])


def test_channels_hands_each_message_to_dispatch():
    async def receive():
        return {"type": "hello"}

    with patch.object(AsyncConsumer, "dispatch", side_effect=LookupError), pytest.raises(LookupError):
        asyncio.run(AsyncConsumer()({}, receive, None))


def test_every_redis_operation_of_the_cache_has_a_fallback():
    operations = {name for name, value in vars(RedisCache).items() if inspect.isfunction(value)}
    assert operations - {"__init__", "get_backend_timeout", "clear"} <= vars(SharedCache).keys()


def test_copying_can_open_a_second_database_and_list_what_to_copy(tmp_path, db):
    with copying.opened(tmp_path / "copy.sqlite3") as copy:
        assert (copy.vendor, copy.settings_dict["NAME"]) == ("sqlite", tmp_path / "copy.sqlite3")
        assert {"sql_flush", "execute_sql_flush", "quote_name"} <= set(dir(copy.ops))
    executor = MigrationExecutor(connection)
    assert parameters(executor.migrate)[:2] == ["targets", "plan"]
    assert ("due", "0001_initial") in executor.loader.graph.nodes.keys() & executor.loader.applied_migrations
    assert Task._meta.pk in Task._meta.local_concrete_fields
