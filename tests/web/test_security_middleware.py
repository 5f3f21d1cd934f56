import asyncio

import pytest
from aiohttp.test_utils import TestClient, TestServer, make_mocked_request
from yarl import URL

from firmware_host.web.security_middleware import create_secured_app, is_loopback


def send_get_request(path="/static/theme.css", headers=None, **options):
    """Send a GET to a loopback server. Other host names and addresses appear only in headers."""

    async def send_command():
        async with TestClient(TestServer(create_secured_app(**options))) as client:
            return await client.get(URL(path, encoded=True), headers=headers)

    return asyncio.run(send_command())


@pytest.mark.parametrize(
    ("host", "loopback_status", "lan_status"),
    [
        ("localhost:8080", 200, 200),
        ("LOCALHOST", 200, 200),
        ("127.0.0.1:8080", 200, 200),
        ("[::1]:8080", 200, 200),
        ("192.0.2.7:8080", 403, 200),
        ("board.local", 403, 200),
        ("stranger.example", 403, 403),
        ("localhost.stranger.example", 403, 403),
        ("127.0.0.1.stranger.example", 403, 403),
        ("stranger.example@localhost", 403, 403),
        ("localhost:port", 403, 403),
    ],
)
def test_only_allowed_host_names_are_accepted(host, loopback_status, lan_status):
    assert send_get_request(headers={"Host": host}).status == loopback_status
    assert (
        send_get_request(headers={"Host": host}, lan=True, names=["Board.local"]).status
        == lan_status
    )


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://localhost:8080", 200),
        ("http://localhost:8081", 403),
        ("https://localhost:8080", 403),
        ("http://stranger.example", 403),
        ("null", 403),
    ],
)
def test_only_same_origin_is_accepted(origin, status):
    assert send_get_request(headers={"Host": "localhost:8080", "Origin": origin}).status == status


@pytest.mark.parametrize("path", ["/static/track.js", "/missing"])
def test_every_response_has_content_security_policy(path):
    policy = send_get_request(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("name", ["", "missing.js", "..%2F..%2Fapp.py", "../../app.py", "%00"])
def test_only_files_in_static_directory_are_served(name):
    assert send_get_request(f"/static/{name}").status == 404


@pytest.mark.parametrize(
    ("peer", "headers", "expected"),
    [
        ("127.0.0.1", {}, True),
        ("::1", {}, True),
        ("::ffff:127.0.0.1", {}, True),
        ("192.0.2.7", {}, False),
        ("", {}, False),
        ("127.0.0.1", {"Host": "192.0.2.1"}, False),
        ("127.0.0.1", {"X-Forwarded-For": "192.0.2.7"}, False),
    ],
)
def test_is_loopback_requires_local_peer_and_no_forwarding(peer, headers, expected):
    request = make_mocked_request("GET", "/", headers={"Host": "localhost", **headers})
    assert is_loopback(request.clone(remote=peer)) is expected
