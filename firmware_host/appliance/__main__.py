"""Entry point of the units in systemd/ and image/: python -m firmware_host.appliance JOB"""

import argparse
import logging
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from firmware_host.appliance import kiosk, network, port_80, root_requests
from firmware_host.appliance.client import STATUS_FILE, SystemClient
from firmware_host.appliance.network_manager import NetworkManager
from firmware_host.appliance.owner_files import OwnerFiles
from firmware_host.util.errors import InputError

HOTSPOT_FILE = Path("/var/lib/partyboard-network/hotspot")


def run_network_supervisor() -> None:
    files, forwarded_port = OwnerFiles(), None
    hotspot = network.load_or_create_hotspot(HOTSPOT_FILE)
    supervisor = network.NetworkSupervisor(
        NetworkManager(), files.read_settings(), hotspot, STATUS_FILE
    )
    while True:
        if (port := files.read_web_port()) != forwarded_port:
            port_80.redirect_port_80(forwarded_port := port)
        supervisor.check_connection()
        time.sleep(network.CHECK_INTERVAL_SECONDS)


def power_off() -> None:
    with suppress(InputError):  # the shutdown may interrupt the response
        SystemClient().power_off()


JOBS: dict[str, Callable[[], None]] = {
    "config": lambda: OwnerFiles().write_daemon_config(),
    "kiosk": lambda: kiosk.launch_browser(OwnerFiles().read_web_port()),
    "network": run_network_supervisor,
    "power-off": power_off,
    "request": lambda: print(root_requests.handle_request(sys.stdin.buffer, OwnerFiles())),
}

if __name__ == "__main__":
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    parser = argparse.ArgumentParser(prog="python -m firmware_host.appliance")
    parser.add_argument("job", choices=JOBS)
    JOBS[parser.parse_args().job]()
