"""Who sent a command."""

from typing import NamedTuple


class Sender(NamedTuple):
    """Set by the web server from the connection, so that no message can name another sender."""

    phone: str = ""  # the browser's cookie hash, or "" for the daemon's own threads
    is_host: bool = False  # the host sent the command from the host's page
    address: str = ""  # the IP address that the browser joined from


INTERNAL_SENDER = Sender()
