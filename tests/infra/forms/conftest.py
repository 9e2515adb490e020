import pytest

from tests.infra.forms.tapping import Browser
from tests.security.test_routes import world  # noqa: F401


@pytest.fixture
def browser(ada):
    browser = Browser()
    browser.force_login(ada)
    return browser
