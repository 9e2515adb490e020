"""What someone at a table sees of a fault."""

import resource

import pytest
from playwright.sync_api import expect

from games.infra.hosting.middleware import DISK_FULL
from tests.browser.conftest import browser  # noqa: F401
from tests.infra.hosting import inside
from tests.infra.hosting.players import seat_players

pytestmark = [pytest.mark.slow, pytest.mark.browser]


@pytest.fixture
def page_of(browser):  # noqa: F811
    context = browser.new_context(viewport={"width": 390, "height": 844})

    def page_of(player):
        context.add_cookies([{"name": "sessionid", "value": player.keys["session"], "url": player.url}])
        page = context.new_page()
        page.goto(f"{player.url}/tables/{player.code}/")
        expect(page.locator("body[data-connected] #table")).to_be_attached()
        return page

    yield page_of
    context.close()


@pytest.mark.long
def test_a_page_catches_up_by_itself_after_kill_9(new_site, page_of):
    site = new_site().start()
    ada, ben = seat_players(site, ["comet", "ada", "ben"])
    page = page_of(ben)
    site.kill()
    expect(page.locator("#offline")).to_be_visible()
    site.call(inside.play, ada.code, 0, "take 2", "rest")
    site.start()
    expect(page.locator("#table[data-my-turn] #log")).to_contain_text("ada takes 2 ice.")
    expect(page.locator("#offline")).to_be_hidden()


@pytest.mark.long
def test_a_page_catches_up_as_soon_as_redis_is_back(new_site, shared, redis, page_of):
    site = new_site(**shared).start()
    ada, ben = seat_players(site, ["comet", "ada", "ben"])
    page = page_of(ben)
    page.evaluate("for (let id = setInterval(() => {}); id; id--) clearInterval(id)")  # No heartbeat helps.
    redis.stop()
    site.call(inside.play, ada.code, 0, "rest")
    redis.start()
    expect(page.locator("#table[data-my-turn]")).to_be_attached()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit a running process.")
def test_a_page_says_that_the_disk_is_full(new_site, page_of):
    site = new_site().start()
    ada, _ = seat_players(site, ["comet", "ada", "ben"])
    page = page_of(ada)
    rest = page.locator("#bar [value=rest]")

    before = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    rest.click()
    expect(page.locator("#note")).to_have_text(DISK_FULL)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, before)

    page.evaluate("sessionStorage.clear()")  # Or a second tap so soon is taken for a slip.
    rest.click()
    expect(page.locator("#log")).to_contain_text("ada rests")
