import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_an_account_from_signing_up_to_deleting_it_on_a_phone(open_page):
    page = open_page(390, timezone_id="Asia/Tokyo")
    main = page.get_by_role("main")
    menu = page.get_by_role("navigation", name="Menu")

    page.goto("/settings/")
    main.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill("W" * 20)
    page.get_by_label("Password", exact=True).fill("correct horse")
    page.get_by_label("Password again").fill("correct horse")
    main.get_by_role("button", name="Sign up").click()
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")

    page.get_by_label("What the new token is for").fill("W" * 40)
    page.get_by_role("button", name="Make token").click()
    expect(page.locator(".new-token")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_role("button", name="Menu").click()
    menu.get_by_role("button", name="Sign out").click()
    page.get_by_role("banner").get_by_role("link", name="Sign in").wait_for()
    page.goto("/settings/delete/")
    page.get_by_label("Name or email").fill("w" * 20)
    page.get_by_label("Password").fill("correct horse")
    main.get_by_role("button", name="Sign in").click()

    page.get_by_label("Your password").fill("correct horse")
    page.get_by_role("button", name="Delete my account for good").click()
    expect(main).to_contain_text("Your account is deleted.")
