"""Validators of the [mqtt] section. No error quotes a value that may contain the password."""

import re
from pathlib import Path
from typing import NamedTuple

from firmware_host.config.validation import InvalidValueError, format_value, validate_text

DEFAULT_PORT = 1883
DEFAULT_TLS_PORT = 8883
MAX_PREFIX_LENGTH = 100

_URL = re.compile(
    r"mqtt(?P<tls>s?)://(?:(?P<name>(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?)|\[(?P<ipv6>[\da-f:]{2,39})\])"
    r"(?::(?P<port>\d{1,5}))?/?",
    re.IGNORECASE | re.ASCII,
)


class BrokerAddress(NamedTuple):
    host: str
    port: int
    uses_tls: bool

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'mqtts' if self.uses_tls else 'mqtt'}://{host}:{self.port}"


def parse_broker_url(value: object) -> BrokerAddress:
    if isinstance(value, str) and "@" in value:
        raise InvalidValueError("must not contain credentials; use the keys user and password")
    match = _URL.fullmatch(value.strip()) if isinstance(value, str) else None
    if match is None:
        raise InvalidValueError(
            'must be mqtt://HOST:PORT or mqtts://HOST:PORT, such as "mqtt://192.168.1.20:1883"'
        )
    port = int(match["port"] or (DEFAULT_TLS_PORT if match["tls"] else DEFAULT_PORT))
    if not 1 <= port <= 65535:
        raise InvalidValueError("must have a port from 1 to 65535")
    return BrokerAddress(match["name"] or match["ipv6"], port, bool(match["tls"]))


def validate_credential(value: object) -> str:
    if not isinstance(value, str) or not value.isprintable():
        raise InvalidValueError("must be a line of text in quotes")
    return value


def validate_topic_prefix(value: object) -> str:
    prefix = validate_text(value)
    if not re.fullmatch(r"[^/+#$][^/+#]*(/[^/+#]+)*", prefix) or len(prefix) > MAX_PREFIX_LENGTH:
        raise InvalidValueError(
            f'must be a topic such as "home/partyboard", of at most {MAX_PREFIX_LENGTH} '
            f"characters, with no +, #, leading $ or empty level, not {format_value(value)}"
        )
    return prefix


def validate_ca_file(value: object) -> Path:
    if not (path := Path(validate_text(value))).is_absolute():
        raise InvalidValueError(f"must be an absolute path, not {format_value(value)}")
    return path
