"""A browser that sends a form twice, in each of the orders that a slow line can give."""

import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from html.parser import HTMLParser
from unittest.mock import patch

from django.contrib.sessions.middleware import SessionMiddleware
from django.db import connection, connections
from django.middleware.csrf import get_token
from django.test import Client, RequestFactory


class Browser(Client):
    def __init__(self, session=""):
        super().__init__(enforce_csrf_checks=True)
        self.cookies.load({"csrftoken": "c" * 32, **({"sessionid": session} if session else {})})

    def drawn(self, **fields):
        """The fields, with a CSRF token as a newly drawn page would have it."""
        request = RequestFactory().get("/")
        request.META["CSRF_COOKIE"] = self.cookies["csrftoken"].value
        return {"csrfmiddlewaretoken": get_token(request), **fields}

    def form_on(self, page, action):
        """The fields of the page's form for this address, as they stand."""
        reader = FormReader(action)
        reader.feed(self.get(page).text)
        assert reader.fields, f"{page} has no form for {action}"
        return reader.fields

    def unanswered(self):
        """This browser as it will be if the answer to its next request is lost."""
        twin = Browser()
        twin.cookies = deepcopy(self.cookies)
        return twin

    @property
    def held(self):
        return {name: cookie.value for name, cookie in self.cookies.items() if cookie.value}


class FormReader(HTMLParser):
    def __init__(self, action):
        super().__init__()
        self.action, self.inside, self.textarea, self.fields = action, False, None, {}

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "form":
            self.inside = found.get("action") == self.action
        elif self.inside and tag == "input":
            self.fields[found["name"]] = found.get("value", "")
        elif self.inside and tag == "textarea":
            self.textarea = found.get("name")

    def handle_data(self, text):
        if self.textarea:
            self.fields[self.textarea], self.textarea = text.removeprefix("\n"), None


def at_once(first, second, between=lambda: None):
    """Call `second` while `first`'s request is on its way to its view. Returns both results.

    If `second` waits, it goes on once `first` and then `between` have returned. So only one thread runs at
    a time, and both can use the test's connection and transaction.
    """
    paused, go_on = threading.Event(), threading.Event()
    shared, check, started = connections["default"], SessionMiddleware.process_request, []

    def run_second():
        connections["default"] = shared
        try:
            return second()
        finally:
            paused.set()

    def interrupt(*arguments):
        if threading.current_thread() is threading.main_thread() and not started:
            started.append(pool.submit(run_second))
            paused.wait()
        return check(*arguments)

    def pause(seconds):
        paused.set()
        go_on.wait()

    connection.inc_thread_sharing()
    with (
        patch.object(SessionMiddleware, "process_request", interrupt),
        patch("games.infra.forms.repeats.sleep", pause),
        ThreadPoolExecutor(1) as pool,
    ):
        try:
            answer = first()
            between()
        finally:
            go_on.set()
    connection.dec_thread_sharing()
    return answer, started[0].result()
