"""A real Mosquitto on loopback, and a subscriber that records every message."""

import getpass
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import paho.mqtt.client as paho

from tests.tools import require_program, skip_or_fail
from tests.web.simulator.harness import wait_until

USER, PASSWORD = "board", 'pä55 "word"'
LOGIN = f"user = '{USER}'\npassword = '{PASSWORD}'\n"


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as connection:
        return connection.connect_ex(("127.0.0.1", port)) == 0


def create_certificate(directory, name):
    """Return the path of a self-signed certificate for 127.0.0.1. Its key ends in `.key`."""
    path = directory / f"{name}.pem"
    command = [require_program("openssl"), "req", "-x509", "-nodes", "-subj", f"/CN={name}"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1"]
    command += ["-out", path, "-keyout", path.with_suffix(".key")]
    subprocess.run(command, check=True, capture_output=True)
    return path


class Mosquitto(ExitStack):
    """`port` is anonymous. `tls_port` requires TLS and `LOGIN`, and allows only `partyboard/#`."""

    def __init__(self, directory):
        super().__init__()
        search_path = os.environ["PATH"] + os.pathsep + "/usr/sbin"
        self._program = shutil.which("mosquitto", path=search_path) or skip_or_fail(
            "mosquitto is not installed"
        )
        self.port, self.tls_port = find_free_port(), find_free_port()
        self.ca_file = create_certificate(directory, "broker")
        password_file, acl_file = directory / "passwords", directory / "acl"
        command = [require_program("mosquitto_passwd"), "-b", "-c", password_file, USER, PASSWORD]
        subprocess.run(command, check=True)
        acl_file.write_text(f"user {USER}\ntopic write partyboard/#\n")
        self._config_file = directory / "mosquitto.conf"
        self._config_file.write_text(
            f"per_listener_settings true\nuser {getpass.getuser()}\nlog_dest none\n"
            f"persistence true\npersistence_location {directory}/\n"
            f"listener {self.port} 127.0.0.1\nallow_anonymous true\n"
            f"listener {self.tls_port} 127.0.0.1\nallow_anonymous false\n"
            f"certfile {self.ca_file}\nkeyfile {self.ca_file.with_suffix('.key')}\n"
            f"password_file {password_file}\nacl_file {acl_file}\n"
        )
        self.config = f"[mqtt]\nurl = 'mqtt://127.0.0.1:{self.port}'\n"
        self.tls_config = f"[mqtt]\nurl = 'mqtts://127.0.0.1:{self.tls_port}'\n"

    def __enter__(self):
        self.start_process()
        self.callback(self.stop_process)
        return self

    def start_process(self):
        self._process = subprocess.Popen([self._program, "-c", self._config_file])
        wait_until(lambda: is_listening(self.tls_port))

    def stop_process(self):
        self._process.terminate()
        self._process.wait()

    @contextmanager
    def suspend_process(self):
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)


class Subscriber:
    """Its session is persistent, so it also gets what is published while it reconnects."""

    def __init__(self, broker, client_id="subscriber"):
        self.messages, acknowledgements = [], []
        client = paho.Client(paho.CallbackAPIVersion.VERSION2, client_id, clean_session=False)
        client.on_message = lambda client, userdata, message: self.messages.append(message)
        client.on_subscribe = lambda *arguments: acknowledgements.append(arguments)
        client.reconnect_delay_set(0.05, 0.05)
        client.connect("127.0.0.1", broker.port)
        client.subscribe("#", qos=1)
        client.loop_start()
        broker.callback(client.loop_stop)
        broker.callback(client.disconnect)
        wait_until(lambda: bool(acknowledgements))

    def get_payloads(self, topic):
        return [message.payload.decode() for message in self.messages if message.topic == topic]

    def get_events(self):
        events = map(json.loads, self.get_payloads("partyboard/event"))
        return [(event["event_type"], event["seat"]) for event in events]

    def get_state(self):
        return json.loads(["{}", *self.get_payloads("partyboard/state")][-1])

    def get_availability(self):
        return self.get_payloads("partyboard/availability")
