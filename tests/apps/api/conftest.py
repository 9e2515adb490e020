import pytest
from django.test import Client

from accounts import tokens


class Caller:
    """The API as one account calls it. `post(route, b"…")` sends those very bytes."""

    def __init__(self, user):
        headers = {"Authorization": f"Bearer {tokens.issue(user, 'test')}"}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, route):
        return self.client.get(f"/api/v1/{route}")

    def post(self, route, raw=None, **body):
        return self.client.post(f"/api/v1/{route}", body if raw is None else raw, "application/json")


@pytest.fixture
def as_ada(ada):
    return Caller(ada)


@pytest.fixture
def as_ben(ben):
    return Caller(ben)


@pytest.fixture
def as_cleo(cleo):
    return Caller(cleo)
