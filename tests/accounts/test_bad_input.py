"""What is typed or sent wrongly at the entrance gets an answer, and no server error."""

import pytest

pytestmark = pytest.mark.django_db
PASSWORD = "correct horse"
NOWHERE = [
    "lobby",
    "account_logout",
    "pages:home",
    "http://[",
    "//[",
    "/" + "ü" * 2000,
    "//elsewhere.example",
]


@pytest.mark.parametrize("target", NOWHERE, ids=lambda target: target[:20])
def test_a_next_that_is_no_page_of_ours_is_ignored(client, ada, ben, target):
    fields = {"login": "ada", "password": PASSWORD, "next": target}
    assert client.get("/accounts/login/", {"next": target}).status_code == 200
    assert client.post("/accounts/login/", fields).url == "/"
    for page in ("login", "signup"):
        assert client.get(f"/accounts/{page}/", {"next": target}).url == "/"
    assert client.post("/settings/block/", {"name": "ben", "next": target}).url == "/settings/"
    assert client.post("/accounts/logout/", {"next": target}).url == "/"


@pytest.mark.parametrize("text", ["x" * 60_000, "x" * 260 + "@example.org"], ids=["60 kB", "a long address"])
@pytest.mark.parametrize(
    ("page", "field"),
    [("login", "login"), ("signup", "username"), ("signup", "email"), ("password/reset", "email")],
)
def test_a_long_name_or_address_is_refused(client, page, field, text):
    fields = {"username": "dora", "password": PASSWORD, "password1": PASSWORD, "password2": PASSWORD}
    assert "has at most" in client.post(f"/accounts/{page}/", fields | {field: text}).text


def test_a_session_cookie_with_a_nul_is_no_session(client):
    assert client.get("/settings/", headers={"Cookie": r'sessionid="abcdefgh\000ijkl"'}).status_code == 302
