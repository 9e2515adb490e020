import pytest
from django.contrib.auth import get_user

from accounts.hooks import deleting
from accounts.models import User


@pytest.fixture
def guest(client, db):
    """A guest, signed in on `client`."""
    guest = User.objects.create_user("CalmComet7", is_guest=True)
    client.force_login(guest)
    return guest


@pytest.fixture
def signed_in(client, rf):
    """`signed_in()` is whoever `client` is signed in as, or None."""

    def signed_in():
        request = rf.get("/")
        request.session = client.session
        user = get_user(request)
        return user if user.is_authenticated else None

    return signed_in


@pytest.fixture
def leavers():
    """The names for which `leaving` was sent while their account still existed."""
    names = []

    def note(user):
        names.append(User.objects.get(pk=user.pk).username)

    deleting.connect(note)
    yield names
    deleting.disconnect(note)
