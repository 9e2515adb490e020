"""WebKit, Firefox and Chromium through WebDriver, and a seat at a table in one of them.

Playwright drives only its own builds of the first two; these are the system's. A seat knows nothing of a
page but its fixed hooks, so a board can be redrawn without a change here.
"""

import os
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import httpx
from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)

from accounts.models import User
from tests import playing
from tests.infra.hosting import inside
from tests.infra.hosting.services import program
from tests.site import wait_for

PHONE, DESKTOP = (390, 664), (1440, 800)
LIT, BAR_MOVES = "[data-tap].is-offered", "#bar button[name=move]"
NOT_TAPPABLE = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
WATCH_FOR_ERRORS = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


@contextmanager
def virtual_screen():
    """Gives its DISPLAY."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(dark=False):
    path = program("WebKitWebDriver")
    with virtual_screen() as display, TemporaryDirectory() as config:  # It cannot run headless.
        for gtk in ("gtk-3.0", "gtk-4.0"):  # Or its toolbar would keep the window wider than a phone.
            Path(config, gtk).mkdir()
            Path(config, gtk, "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
        env = {**os.environ, "DISPLAY": display, "XDG_CONFIG_HOME": config}
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # A virtual screen has no graphics card.
        env["GTK_THEME"] = "Adwaita:dark" if dark else "Adwaita"
        with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(path, env=env)) as driver:
            yield driver


def firefox(dark=False):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program("firefox-esr", "firefox"), True
    options.add_argument("--headless")
    options.set_preference("layout.css.prefers-color-scheme.content-override", 0 if dark else 1)
    options.set_preference("ui.useOverlayScrollbars", 1)  # As on a phone, they take no width.
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def chromium(dark=False):
    options = webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = program("chromium"), True
    options.add_argument("--headless")
    options.add_argument("--hide-scrollbars")
    options.add_argument("--disable-background-networking")
    options.add_argument(f"--blink-settings=preferredColorScheme={0 if dark else 1}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # It does not start as root otherwise.
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


ENGINES = {"webkit": webkit, "firefox": firefox, "chromium": chromium}


def set_viewport(driver, size):
    def measured():
        return tuple(driver.execute_script("return [innerWidth, innerHeight]"))

    if driver.capabilities.get("webSocketUrl"):  # Its window cannot be as narrow as a phone.
        viewport = {"width": size[0], "height": size[1]}
        driver.browsing_context.set_viewport(driver.current_window_handle, viewport)
    else:
        window, (width, height) = driver.get_window_size(), measured()
        driver.set_window_size(window["width"] + size[0] - width, window["height"] + size[1] - height)
    wait_for(lambda: measured() == size, 20, what=f"a viewport of {size}")


def deal(tables):
    """Runs in a site. For each `[game, seats, options]` a table, dealt alike in every run."""
    dealt = []
    for game, seats, options in tables:
        names = ["ada", "ben", "cleo", "dan", "eve", "fay"][:seats]
        keys = [inside.sign_in(name) for name in names]
        users = [User.objects.get(username=name) for name in names]
        table = playing.start(*users, game=game, options=options, seed="engines")
        dealt.append({"code": table.code, "keys": keys})
    return dealt


class Seat:
    """The first seat of a table from `deal`, open in a browser. The other seats play through the API."""

    def __init__(self, driver, site, table):
        self.driver, self.keys, self.rng = driver, table["keys"], Random(1)
        self.http = httpx.Client(base_url=site.url, timeout=60, trust_env=False, verify=False)
        self.api = f"/api/v1/tables/{table['code']}"
        self.tapped_places = 0
        driver.get(f"{site.url}/healthz")  # A cookie can be set only from a page of its site.
        driver.add_cookie({"name": "sessionid", "value": self.keys[0]["session"]})
        driver.get(f"{site.url}/tables/{table['code']}/")
        driver.execute_script(WATCH_FOR_ERRORS)

    def _ask(self, seat, method="GET", path="", body=None):
        headers = {"Authorization": f"Bearer {self.keys[seat]['token']}"}
        return (
            self.http.request(method, self.api + path, json=body, headers=headers).raise_for_status().json()
        )

    def is_to_move(self):
        return bool(self._ask(0)["legal_moves"])

    def revision(self):
        return int(self.driver.execute_script("return document.getElementById('table').dataset.revision"))

    def errors(self):
        return self.driver.execute_script("return errors")

    def find(self, selector):
        return self.driver.find_elements("css selector", selector)

    def reload(self):
        self.driver.refresh()
        self.driver.execute_script(WATCH_FOR_ERRORS)
        self._wait_for_a_move(after=-1)

    def _wait_for_a_move(self, after):
        wait_for(lambda: self.revision() > after and self.find(f"{LIT}, {BAR_MOVES}"), what="a move on offer")

    def _move_by_api(self, seat):
        table = self._ask(seat)
        body = {"move": self.rng.choice(table["legal_moves"]), "version": table["version"]}
        self._ask(seat, "POST", "/moves", body)

    def play_the_others(self):
        """Until it is this seat's turn, and its page has heard so."""
        shown = -1
        while 0 not in (to_move := self._ask(0)["to_move"]):
            shown = self.revision() if shown < 0 else shown
            self._move_by_api(to_move[0])
        self._wait_for_a_move(after=shown)

    def skip_turns(self, count):
        """Play every seat through the API, this one too."""
        for _ in range(count):
            self.play_the_others()
            while self.is_to_move():
                self._move_by_api(0)
        self.play_the_others()

    def play_turn(self):
        """Tap what is offered until the site asks no more of this seat."""

        def tap_unless_done():
            if not self.is_to_move():
                return True
            self._tap()
            return False

        wait_for(tap_unless_done, 180, "the turn to end")

    def _tap(self):
        places, buttons = self.find(LIT), self.find(BAR_MOVES)
        self.rng.shuffle(places)
        self.rng.shuffle(buttons)
        # Mostly places, or the bar's "End turn" could end a turn in which the board was never touched.
        bar_first = self.tapped_places > 3 and self.rng.random() < 0.3
        for target in buttons + places if bar_first else places + buttons:
            with suppress(*NOT_TAPPABLE):
                target.click()
                self.tapped_places += target in places
                return
