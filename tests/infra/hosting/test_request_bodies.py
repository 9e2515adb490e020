"""How a running `serve` takes a request's body, with and without a stated length."""

from http.client import HTTPConnection

import pytest

from tests.site import Site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site
    assert "Traceback" not in site.log.read_text(), site.log.read_text()


@pytest.mark.parametrize(
    ("header", "value", "body", "why"),
    [
        pytest.param("Content-Length", 8_000_001, b"", b"too large", id="refused before it is sent"),
        pytest.param(
            "Transfer-Encoding",
            "chunked",
            b"ffffff\r\n".ljust(8_000_001),
            b"too large",
            id="an endless chunk",
        ),
        pytest.param(
            "Transfer-Encoding",
            "chunked",
            b"100000\r\n" + bytes(0x100000) + b"\r\n0\r\n\r\n",
            b"limit of 1 MB",
            id="chunks reach the site with their length",
        ),
    ],
)
def test_a_body_that_is_too_large_is_refused(site, header, value, body, why):
    client = HTTPConnection("127.0.0.1", site.port, timeout=60)
    client.putrequest("POST", "/accounts/login/")
    client.putheader(header, value)
    client.endheaders(body)
    answer = client.getresponse()
    assert (answer.status, why in answer.read()) == (413, True)
    client.close()
