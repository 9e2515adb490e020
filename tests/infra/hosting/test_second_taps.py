"""A form that is sent twice, to two machines of one site."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

pytestmark = pytest.mark.slow


def test_taps_that_reach_different_machines_make_one_guest_and_one_table(new_site, shared):
    sites = [new_site(name, **shared).start() for name in ("one", "two")]
    page = httpx.get(f"{sites[0].url}/", trust_env=False)
    fields = {"csrfmiddlewaretoken": re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]}
    cookie = {"Cookie": f"csrftoken={page.cookies['csrftoken']}"}

    def tap(site):
        url = f"{site.url}/play/comet/"
        answer = httpx.post(url, data=fields, headers=cookie, trust_env=False, timeout=180)
        return answer.headers["Location"], answer.cookies["sessionid"]

    with ThreadPoolExecutor() as pool:
        assert len({*pool.map(tap, sites), *map(tap, sites)}) == 1
