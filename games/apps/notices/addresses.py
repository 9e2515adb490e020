"""Mail addresses in the form that mail servers take."""

from email import policy
from email.utils import formataddr

import idna


def to_ascii(text: str) -> str:
    """One address, with or without a name. Raises ValueError if it is anything else.

    Left to Django, a domain is encoded by IDNA 2003, which turns some into other people's domains.

    >>> to_ascii("ada@faß.example"), to_ascii("Zoë <zoe@example.org>")
    ('ada@xn--fa-hia.example', '=?utf-8?q?Zo=C3=AB?= <zoe@example.org>')
    """
    try:
        (address,) = policy.default.header_factory("To", text).addresses
    except (IndexError, AttributeError) as error:  # The parser's way of failing on some malformed text.
        raise ValueError("Not an address.") from error
    if not (address.username and address.domain):
        raise ValueError("Not an address.")
    local, _, domain = address.addr_spec.rpartition("@")
    if not domain.isascii():
        domain = idna.encode(domain, uts46=True).decode()
    return formataddr((address.display_name, f"{local}@{domain}"))
