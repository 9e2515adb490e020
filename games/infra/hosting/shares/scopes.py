"""What an ASGI scope says about its sender, without asking the database."""

from typing import Any

from games.infra.jobs.owners import Owner, owner_at
from games.infra.network import client_address, network_of

Scope = dict[str, Any]
Message = dict[str, Any]

# Requests from here are the host's own programs, or everybody's behind a proxy that PROXIES leaves out.
THIS_MACHINE = (owner_at("127.0.0.1").group, owner_at("::1").group)


def header(scope: Scope, name: bytes, separator: bytes = b",") -> str:
    return separator.join(value for key, value in scope["headers"] if key.lower() == name).decode("latin-1")


def owner_in(scope: Scope, user_id: int | None) -> Owner:
    peer = scope["client"][0] if scope.get("client") else "127.0.0.1"
    return owner_at(network_of(client_address(peer, header(scope, b"x-forwarded-for"))), user_id)
