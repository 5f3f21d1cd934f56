import signal
import socket

import pytest

from firmware_host.cli import main
from tests.web.simulator.harness import TIMEOUT_SECONDS, wait_until
from tests.web.simulator.process import Simulator


@pytest.fixture
def occupied_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_port_in_use_error_suggests_port_flag(occupied_port, tmp_path, capsys):
    config = tmp_path / "config.toml"
    config.write_text(f"[web]\nport = {occupied_port}\n")
    assert main(["sim", "--no-open", "--config", str(config)]) == 2
    message = capsys.readouterr().err
    assert f"port {occupied_port}: it is in use" in message
    assert "--port" in message


@pytest.mark.parametrize("port", ["65536", "-1", "http", "²"])
def test_invalid_port_is_rejected(port, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["sim", f"--port={port}"])
    assert "is not a port" in capsys.readouterr().err


def test_sim_opens_browser_rejects_second_instance_and_stops_cleanly(tmp_path, monkeypatch, capsys):
    browser, opened_url_file = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened_url_file}"\n')
    browser.chmod(0o755)
    opened_url_file.touch()
    monkeypatch.setenv("BROWSER", str(browser))
    simulator = Simulator(tmp_path)
    with simulator.run_server(open_browser=True) as url:
        assert url.startswith("http://127.0.0.1:")
        wait_until(opened_url_file.read_text, f"{url}\n")

        assert main(["sim", "--no-open", "--port=0", f"--state-dir={tmp_path / 'state'}"]) == 2
        assert capsys.readouterr().out == ""

        simulator.process.send_signal(signal.SIGINT)
        assert simulator.process.wait(TIMEOUT_SECONDS) == 0
