import re
from datetime import UTC, datetime

import pytest

from accounts import tokens
from accounts.forms import MAX_TOKENS
from accounts.hooks import deleting
from accounts.models import Block, Token, User


@pytest.fixture(autouse=True)
def _as_ada(client, ada):
    client.force_login(ada)


def test_preferences_are_saved_and_times_follow_the_zone(client, ada):
    Token.objects.create(user=ada, name="mine", created_at=datetime(2030, 1, 1, 20, tzinfo=UTC))
    page = client.post("/settings/", {"time_zone": "Asia/Tokyo", "is_program": "on"}, follow=True)
    ada.refresh_from_db()
    assert (ada.time_zone, ada.chime, ada.label) == ("Asia/Tokyo", False, "program")
    assert "2 January 2030, 05:00" in page.text


def test_a_save_from_an_old_page_keeps_what_changed_meanwhile(client, ada):
    client.post("/settings/chime/", {"on": "0"})
    drawn = {"initial-time_zone": "UTC", "initial-chime": "True", "initial-is_program": "False"}
    client.post("/settings/", {**drawn, "time_zone": "Asia/Tokyo", "chime": "on"})
    ada.refresh_from_db()
    assert (ada.time_zone, ada.chime) == ("Asia/Tokyo", False)


def test_an_unknown_zone_is_refused(client, ada):
    assert "Select a valid choice" in client.post("/settings/", {"time_zone": "Mars/Base"}).text
    ada.refresh_from_db()
    assert ada.time_zone == "UTC"


@pytest.mark.parametrize(
    ("value", "on"), [("1", True), ("true", True), ("on", True), ("0", False), ("", False)]
)
def test_the_chime_switch(client, ada, value, on):
    User.objects.update(chime=not on)
    assert client.post("/settings/chime/", {"on": value}).status_code == 204
    ada.refresh_from_db()
    assert ada.chime is on


def test_the_chime_switch_without_a_script_comes_back(client):
    assert (
        client.post("/settings/chime/", {"next": "/lobby/"}, headers={"Accept": "text/html"}).url == "/lobby/"
    )


def test_a_block_holds_both_ways_until_it_is_lifted(client, ada, ben, cleo):
    for _ in range(2):
        assert client.post("/settings/block/", {"name": " BEN ", "next": "/lobby/"}).url == "/lobby/"
    assert "Unblock ben" in client.get("/settings/").text
    assert Block.objects.between(ada, [cleo, ben])
    assert Block.objects.between(ben, [None, ada.pk])
    assert not Block.objects.between(cleo, [ada, ben])
    client.post("/settings/unblock/", {"name": "ben"})
    assert not Block.objects.between(ada, [ben])


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("ada", "cannot block yourself"), ("<b>", "No player is called &lt;b&gt;"), ("", "Name a player")],
)
def test_a_block_that_makes_no_sense_says_why(client, name, complaint):
    assert complaint in client.post("/settings/block/", {"name": name}, follow=True).text
    assert not Block.objects.exists()


def test_next_never_leads_off_the_site(client, ben):
    assert (
        client.post("/settings/block/", {"name": "ben", "next": "//elsewhere.example/"}).url == "/settings/"
    )


def test_a_token_is_shown_once_stored_hashed_and_revoked(client, ada):
    [token] = re.findall(r"orbit_[\w-]{43}", client.post("/settings/tokens/", {"name": "my bot"}).text)
    assert tokens.user_for(token) == ada
    assert tokens.user_for(token[:-1]) is None
    assert token not in client.get("/settings/tokens/", follow=True).text + str(Token.objects.values().get())
    client.post(f"/settings/tokens/{Token.objects.get().pk}/revoke/")
    assert tokens.user_for(token) is None


def test_only_its_owner_revokes_a_token(client, ben):
    token = tokens.issue(ben, "his")
    client.post(f"/settings/tokens/{Token.objects.get().pk}/revoke/")
    assert tokens.user_for(token) == ben


def test_tokens_have_a_limit(client, ada):
    for _ in range(MAX_TOKENS):
        tokens.issue(ada, "one")
    assert "Revoke one first" in client.post("/settings/tokens/", {"name": "more"}).text
    assert Token.objects.count() == MAX_TOKENS


def test_deleting_an_account_takes_its_password(client, ada, leavers, signed_in):
    assert "cannot be undone" in client.get("/settings/delete/").text
    assert "not your password" in client.post("/settings/delete/", {"password": "no"}).text
    assert leavers == []
    client.post("/settings/delete/", {"password": "correct horse"})
    assert (leavers, signed_in(), User.objects.count()) == (["ada"], None, 0)


def test_guessing_that_password_ends_in_a_429(client, clock):
    pages = [client.post("/settings/delete/", {"password": "no"}) for _ in range(6)]
    assert [page.status_code for page in pages] == [200] * 5 + [429]
    assert "the limit is 5 in 5 minutes" in pages[-1].text
    assert 0 < int(pages[-1]["Retry-After"]) <= 300


def test_a_deletion_that_fails_changes_nothing(client, ada):
    def fail(user):
        User.objects.update(username="half-gone")
        raise RuntimeError

    deleting.connect(fail)
    with pytest.raises(RuntimeError):
        client.post("/settings/delete/", {"password": "correct horse"})
    deleting.disconnect(fail)
    assert User.objects.get().username == "ada"


def test_a_guest_has_settings_but_no_tokens_and_can_leave(client, guest, leavers):
    assert "API tokens" not in client.get("/settings/").text
    assert client.post("/settings/tokens/", {"name": "x"}).url.startswith("/accounts/signup/")
    assert (client.get("/settings/delete/").status_code, leavers) == (200, [])
    client.post("/settings/delete/")
    assert leavers == ["CalmComet7"]


def test_a_visitor_is_sent_to_sign_in_and_back_to_the_page(client):
    client.logout()
    page = client.post("/settings/tokens/", headers={"HX-Request": "true", "Referer": "/settings/"})
    assert page["HX-Redirect"] == "/accounts/login/?next=/settings/"
