"""Reading the host's environment variables. A wrong one ends the command with a line that names it."""

import re
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

import environ

ESCAPING = "In a name or password, write @ as %40, / as %2F, ? as %3F and # as %23."


class Environment:
    def __init__(self, variables: Mapping[str, str]) -> None:
        self.variables = variables

    def text(self, name: str, default: str = "") -> str:
        """An empty variable counts as unset."""
        return self.variables.get(name, "").strip() or default

    def words(self, name: str) -> list[str]:
        return self.text(name).lower().replace(",", " ").split()

    def number(self, name: str, default: int, least: int, most: int) -> int:
        text = self.text(name, str(default))
        if not (re.fullmatch("[0-9]{1,9}", text) and least <= int(text) <= most):
            raise SystemExit(f"{name} must be a whole number from {least} to {most}. It is {text!r}.")
        return int(text)

    def seconds(self, name: str, default: float) -> float:
        text = self.text(name, str(default))
        if not re.fullmatch(r"[0-9]{1,3}|[0-9]{0,3}\.[0-9]+", text):
            raise SystemExit(f"{name} must be a number of seconds, such as {default}. It is {text!r}.")
        return float(text)

    def site_url(self, name: str, host: str, port: int) -> str:
        """As a browser would give it as its origin. The default is where `serve` listens."""
        host = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        url = self.text(name, f"http://{host}:{port}").rstrip("/").lower()
        if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", url, re.ASCII):
            if not self.text(name):
                raise SystemExit(
                    f"HOST must be an address alone, such as 0.0.0.0. It is {self.text('HOST')!r}."
                )
            raise SystemExit(f"{name} must be like https://orbit.example.org, with no path. It is {url!r}.")
        return url.removesuffix(":443" if url.startswith("https") else ":80")

    def database(self, name: str) -> dict[str, Any] | None:
        url = self._url(name, ("postgres", "postgresql"), extra="postgres", module="psycopg")
        return dict(environ.Env.db_url_config(url)) if url else None

    def redis(self, name: str) -> str:
        return self._url(name, ("redis", "rediss", "unix"), extra="redis", module="redis")

    def mail(self, name: str) -> dict[str, Any]:
        url = self._url(name, ("smtp+tls", "smtp+ssl", "smtp"))
        if url and not urlsplit(url).hostname:
            raise SystemExit(f"{name} needs a host, as in smtp+tls://mail.example.org:587.")
        return dict(environ.Env.email_url_config(url or "consolemail://"))

    def key(self, name: str) -> str:
        """32 bytes in URL-safe base64, or nothing."""
        if (key := self.text(name)) and not re.fullmatch(r"[\w-]{43}=?", key, re.ASCII):
            raise SystemExit(f"{name} must be 32 bytes in URL-safe base64, like the file DATA_DIR/vapid-key.")
        return key

    def _url(self, name: str, schemes: tuple[str, ...], extra: str = "", module: str = "") -> str:
        """No message quotes it, since it may hold a password."""
        if not (url := self.text(name)):
            return ""
        if not url.startswith(beginnings := tuple(f"{scheme}://" for scheme in schemes)):
            raise SystemExit(f"{name} must begin with {' or '.join(beginnings)}, or be left unset.")
        try:
            parts = urlsplit(url)
            _ = parts.port
        except ValueError:
            parts = None
        if parts is None or parts.fragment or "@" in parts.path:
            raise SystemExit(f"{name} is not a well-formed address. {ESCAPING}")
        if module and find_spec(module) is None:
            raise SystemExit(f"{name} needs one more package. In the checkout, run: pip install '.[{extra}]'")
        return url
