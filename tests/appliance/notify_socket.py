"""The systemd side of the notification socket."""

import socket
import uuid
from contextlib import contextmanager

TIMEOUT_SECONDS = 60


@contextmanager
def open_notify_socket(address=None):
    """Yield a listening socket and its NOTIFY_SOCKET value. The default address is abstract."""
    address = address or f"@partyboard-test-{uuid.uuid4()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(address.replace("@", "\0"))
        listener.settimeout(TIMEOUT_SECONDS)
        yield listener, address


def read_pending_messages(listener):
    listener.setblocking(False)
    received = []
    while True:
        try:
            received.append(listener.recv(100).decode())
        except BlockingIOError:
            return received
