"""What an ASGI scope says about its sender, without asking the database."""

from typing import Any

from accounts.visitors import network_of
from config.network import client_address

Scope = dict[str, Any]
Message = dict[str, Any]

# Requests from here are the host's own programs, or everybody's behind a proxy that PROXIES leaves out.
THIS_MACHINE = ("127.0.0.1", "::1")


def header(scope: Scope, name: bytes, separator: bytes = b",") -> str:
    return separator.join(value for key, value in scope["headers"] if key.lower() == name).decode("latin-1")


def address_in(scope: Scope) -> str:
    peer = (scope.get("client") or THIS_MACHINE)[0]
    return network_of(client_address(peer, header(scope, b"x-forwarded-for")))
