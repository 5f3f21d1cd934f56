"""`partyboard sim` always serves the pages."""

import errno
import socket
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from firmware_host.cli import main
from tests.web.party.harness import REMOTE_HEADERS
from tests.web.simulator.process import Simulator


def fetch_url(address, data=None, headers=()):
    with build_opener(ProxyHandler({})).open(Request(address, data, dict(headers))) as response:
        return response.status, response.url


def test_only_loopback_gets_simulator_and_tv_without_code(tmp_path):
    with Simulator(tmp_path).run_server() as address:
        assert fetch_url(address) == (200, address)
        assert fetch_url(f"{address}join?tv", b"")[0] == 204

        assert fetch_url(address, headers=REMOTE_HEADERS) == (200, f"{address}join")
        assert fetch_url(f"{address}host", headers=REMOTE_HEADERS) == (
            200,
            f"{address}join?then=host",
        )
        assert fetch_url(f"{address}join?tv", b"", REMOTE_HEADERS)[0] == 200
        with pytest.raises(HTTPError, match="403"):
            fetch_url(f"{address}simulator/main.js", headers=REMOTE_HEADERS)


@pytest.mark.parametrize(("flags", "interface"), [([], "127.0.0.1"), (["--lan"], "0.0.0.0")])
def test_binds_all_interfaces_only_with_lan_flag(monkeypatch, flags, interface):
    bind_addresses = []

    def fail_to_bind(bind_address):
        bind_addresses.append(bind_address)
        raise OSError(errno.EADDRINUSE, "in use")

    monkeypatch.setattr(socket, "create_server", fail_to_bind)
    assert main(["sim", "--port=8123", *flags]) == 2
    assert bind_addresses == [(interface, 8123)]
