from contextlib import ExitStack

import pytest

from tests.infra.hosting.services import MailServer, Postgres, Redis
from tests.site import Site


@pytest.fixture
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def mail_server():
    server = MailServer()
    yield server
    server.stop()


@pytest.fixture
def new_site(tmp_path):
    """`new_site(name, **env)` is a site that is not started yet, and is stopped when the test ends."""
    with ExitStack() as stack:

        def new_site(name="site", **env):
            site = Site(tmp_path / name, **env)
            stack.callback(site.stop)
            return site

        yield new_site


@pytest.fixture
def shared(postgres, redis):
    """The environment that makes several processes one site."""
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "SECRET_KEY": "shared-" * 10}


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.long)])
def empty_database(request):
    """Each call gives the environment for another empty database, of each kind in turn."""
    if request.param == "sqlite":
        return dict
    server = request.getfixturevalue("postgres")
    return lambda: {"DATABASE_URL": server.empty_database()}
