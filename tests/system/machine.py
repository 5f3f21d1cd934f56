"""A QEMU machine for `make test-system` and `make test-image`, with a shell and a USB port."""

import base64
import json
import socket
import time
from contextlib import contextmanager

from firmware_host.config import Config
from firmware_host.virtual.strip import VirtualStrip

TIMEOUT_SECONDS = 600  # an emulated CPU on a busy host is slow
COMMAND_TIMEOUT_SECONDS = 3600
QEMU_OPTIONS = (
    *("-icount", "shift=1"),  # 500 MIPS in guest time, regardless of the host's load
    *("-nodefaults", "-no-reboot", "-display", "none", "-nic", "none"),
    *("-qmp", "unix:monitor,server=on,wait=off"),
    *("-chardev", "socket,id=agent,path=agent,server=on,wait=off"),
)


def wait_until(description, condition, timeout=TIMEOUT_SECONDS):
    """Poll `condition` until it returns a truthy value, and return that value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out after {timeout} s waiting for {description}"
        time.sleep(1)
    return value


def report_pass(description):
    print(f"ok  {description}", flush=True)


@contextmanager
def manage_machine(qemu, connect):
    """Yield the machine that `connect` returns, print diagnostics on failure, and kill QEMU."""
    with qemu:
        machine = None
        try:
            machine = connect()
            yield machine
        except Exception:
            if machine and qemu.poll() is None:
                machine.print_diagnostics()
            raise
        finally:
            qemu.kill()


class Machine:
    """QEMU runs in `directory` with `QEMU_OPTIONS`; agent.py listens on the port named agent."""

    def __init__(self, directory):
        self.directory = directory
        self._agent = wait_until("QEMU", lambda: _connect_socket(directory / "agent"))
        self._monitor = wait_until("QEMU's monitor", lambda: _connect_socket(directory / "monitor"))
        self._monitor.readline()
        self.send_qmp("qmp_capabilities")
        self._serial_capture = self._strip = None

    def run_shell(self, command, expected_status=0):
        """Run `command` as root and return its output. An `expected_status` of None accepts any."""
        print(json.dumps(command), file=self._agent, flush=True)
        exit_status, output = json.loads(self._agent.readline())
        assert expected_status in (None, exit_status), (
            f"`{command}` exited {exit_status}:\n{output}"
        )
        return output.strip()

    def get_unit_property(self, name, unit="partyboard"):
        return self.run_shell(f"systemctl show --value -p {name} {unit}")

    def get_uptime(self):
        return float(self.run_shell("cat /proc/uptime").split()[0])

    def read_binary_output(self, command):
        return base64.b64decode(self.run_shell(f"{command} | base64 -w0"))

    def read_console(self):
        return (self.directory / "console.log").read_text(errors="replace")

    def print_diagnostics(self):
        print(self.run_shell("sync; journalctl -u 'partyboard*' -n 60", expected_status=None))

    def plug_bridge(self):
        name = f"strip{time.monotonic_ns()}"
        path = self.directory / "strip.bin"
        path.write_bytes(b"")
        self.send_qmp("chardev-add", id=name, backend={"type": "file", "data": {"out": str(path)}})
        self.send_qmp("device_add", driver="usb-serial", id="bridge", chardev=name)
        self._serial_capture = path.open("rb")
        self._strip = VirtualStrip(Config().strip.led_count, lambda: None, time.monotonic, False)

    def unplug_bridge(self):
        if self._serial_capture and not self._serial_capture.closed:
            self.send_qmp("device_del", id="bridge")
            self._serial_capture.close()

    def read_strip(self):
        """Feed new USB serial output to the strip model, and return the model."""
        self._strip.write(self._serial_capture.read(), Config().strip.baud)
        return self._strip

    def send_qmp(self, command, **arguments):
        request = {"execute": command, "arguments": arguments}
        print(json.dumps(request), file=self._monitor, flush=True)
        while "event" in (response := json.loads(self._monitor.readline())):
            pass
        assert "return" in response, response


def _connect_socket(path):
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(COMMAND_TIMEOUT_SECONDS)
        return None if connection.connect_ex(str(path)) else connection.makefile("rw")
