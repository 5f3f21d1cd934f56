"""One blocking connection to an MQTT broker. paho is imported at the first connection attempt."""

import socket
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple
lazy import ssl

lazy import paho.mqtt.client as paho
lazy from paho.mqtt.enums import CallbackAPIVersion
lazy from paho.mqtt.reasoncodes import ReasonCode

from firmware_host.config import MqttConfig

RESPONSE_TIMEOUT_SECONDS = 5.0
KEEPALIVE_SECONDS = 15  # also the timeout of the TLS handshake
_URL_HINT = "Check that the broker runs, and that [mqtt] url has its port and mqtt:// or mqtts://."
_LOGIN_REASON_CODES = (0x86, 0x87)  # bad user name or password; not authorized


class Message(NamedTuple):
    topic: str
    payload: bytes
    is_retained: bool


class BrokerError(Exception):
    """The connection has failed. The message never contains the password."""

    def __init__(self, cause: str, fix: str = _URL_HINT) -> None:
        super().__init__(cause)
        self.fix = fix


class BrokerConnection:
    """It never reconnects, so paho cannot resend the messages of a lost connection."""

    def __init__(
        self,
        config: MqttConfig,
        client_id: str = "",
        will: Message | None = None,
        on_lost: Callable[[], None] = lambda: None,
    ) -> None:
        """Connect and log in, or raise `BrokerError`. `on_lost` is called on paho's thread."""
        assert config.url
        self.is_lost = False
        self._on_lost = on_lost
        self._responses: SimpleQueue[ReasonCode | None] = SimpleQueue()  # None: disconnected
        self._client = client = paho.Client(
            CallbackAPIVersion.VERSION2, client_id, protocol=paho.MQTTv5, reconnect_on_failure=False
        )
        client.connect_timeout = RESPONSE_TIMEOUT_SECONDS
        client.on_connect = client.on_publish = self._handle_response
        client.on_disconnect = self._handle_disconnect
        if config.user:
            client.username_pw_set(config.user, config.password or None)
        if config.url.uses_tls:
            client.tls_set_context(_create_tls_context(config))
        if will:
            client.will_set(will.topic, will.payload, qos=1, retain=will.is_retained)
        try:
            client.connect(config.url.host, config.url.port, KEEPALIVE_SECONDS, clean_start=True)
        except ssl.SSLCertVerificationError as error:
            raise BrokerError(
                f"its certificate is not trusted: {error.verify_message}",
                "Use the certificate's host name in [mqtt] url, and set ca_file for a private CA.",
            ) from None
        except OSError as error:
            raise BrokerError(f"cannot connect: {error.strerror or error}") from None
        client.loop_start()
        try:
            self._wait_for_login()
        except BrokerError:
            self.close()
            raise

    def publish_message(self, message: Message) -> str | None:
        """Wait for the broker's acknowledgement. Return its reason if it rejects `message`."""
        self._client.publish(message.topic, message.payload, qos=1, retain=message.is_retained)
        reason = self._wait_for_response()
        return str(reason) if reason.is_failure else None

    def disconnect(self) -> None:
        """End the session, so that the broker discards the will."""
        self._client.disconnect()
        with suppress(BrokerError):
            self._wait_for_response()
        self.close()

    def close(self) -> None:
        """Close the socket. The broker publishes the will unless `disconnect` was called."""
        if isinstance(connection := self._client.socket(), socket.socket):
            with suppress(OSError):
                socket.socket.shutdown(connection, socket.SHUT_RDWR)  # below TLS, if any
        self._client.loop_stop()
        # The callbacks form a reference cycle, which would keep paho's socket pair open.
        self._client.on_connect = self._client.on_publish = self._client.on_disconnect = None

    def _wait_for_login(self) -> None:
        reason = self._wait_for_response()
        if reason.value in _LOGIN_REASON_CODES:
            raise BrokerError(
                f"it refuses the login: {reason}",
                "Check [mqtt] user and password. A backup from the host's page has no password.",
            )
        if reason.is_failure:
            raise BrokerError(
                f"it refuses the connection: {reason}", "Check that the broker supports MQTT 5."
            )

    def _wait_for_response(self) -> ReasonCode:
        try:
            reason = self._responses.get(timeout=RESPONSE_TIMEOUT_SECONDS)
        except Empty:
            raise BrokerError(f"no response within {RESPONSE_TIMEOUT_SECONDS:g} s") from None
        if reason is None:
            raise BrokerError("it closed the connection")
        return reason

    def _handle_response(
        self, client: object, userdata: object, detail: object, reason: ReasonCode, props: object
    ) -> None:
        self._responses.put(reason)

    def _handle_disconnect(self, *arguments: object) -> None:
        self.is_lost = True
        self._responses.put(None)
        self._on_lost()


def _create_tls_context(config: MqttConfig) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=config.ca_file)
    except OSError as error:
        raise BrokerError(
            f"cannot load ca_file {config.ca_file}: {error.strerror}",
            "Set [mqtt] ca_file to a PEM file that the board's user can read.",
        ) from None
    # A CA made by the usual openssl commands has no key usage extension, which this flag requires.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
