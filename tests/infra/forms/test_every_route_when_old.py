"""What holds for every route of `security/routes.py`, when its page is reached by Back or was signed out."""

import pytest

from tests.infra.forms.tapping import Browser
from tests.security.routes import TABLE
from tests.security.test_routes import changes, spelled_out

pytestmark = pytest.mark.django_db

SIGN_IN = "/accounts/login/?next=/tables/abc/%3Fseat%3D1"
PAGE = "http://testserver/tables/abc/?seat=1"


def test_no_page_may_be_stored_for_back(world):
    stored = []
    for method, path, data in (spelled_out(world, row) for row in TABLE):
        if method == "GET":
            with changes():
                response = Browser(world.sessions["owner"]).get(path, data)
            if "html" in response.get("Content-Type", "") and "no-store" not in response.get(
                "Cache-Control", ""
            ):
                stored.append(path)
    assert stored == []


def test_signing_in_leads_back_to_the_page_and_never_to_a_fragment_or_a_post(world):
    for row in (row for row in TABLE if row.outcomes.endswith("login")):
        method, path, data = spelled_out(world, row)
        browser = Browser()
        send = getattr(browser, method.lower())
        by_htmx = send(path, browser.drawn(**data), headers={"HX-Request": "true", "HX-Current-URL": PAGE})
        assert (by_htmx.status_code, by_htmx.get("HX-Redirect"), by_htmx.text) == (200, SIGN_IN, ""), path
        if method == "POST":
            assert send(path, browser.drawn(**data), headers={"Referer": PAGE})["Location"] == SIGN_IN, path


@pytest.mark.parametrize("page", ["", "http://[", "https://elsewhere.example//elsewhere.example/", "tel:1"])
def test_an_odd_address_leads_back_home(page):
    response = Browser().get("/inbox/", headers={"HX-Request": "true", "HX-Current-URL": page})
    assert response["HX-Redirect"] == "/accounts/login/?next=/"
