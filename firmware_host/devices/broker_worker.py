"""The thread that stays connected to the MQTT broker. Its callers never wait for the network."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence

from firmware_host.config import MqttConfig
from firmware_host.devices.broker import BrokerConnection, BrokerError, Message

log = logging.getLogger(__name__)

MIN_RETRY_SECONDS = 1.0
MAX_RETRY_SECONDS = 15.0
MAX_EVENT_AGE_SECONDS = 2.0
MAX_PENDING_EVENTS = 64
STOP_TIMEOUT_SECONDS = 1.0


class BrokerWorker:
    """Publishes the newest state, then the recent events, with one message in flight."""

    def __init__(
        self,
        config: MqttConfig,
        client_id: str,
        birth_messages: Sequence[Message],
        will: Message,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Each connection publishes the state, then `birth_messages`."""
        self._config, self._client_id, self._clock = config, client_id, clock
        self._birth_messages, self._will = birth_messages, will
        self._condition = threading.Condition()  # never held during I/O
        self._state: Message | None = None
        self._events: deque[tuple[float, Message]] = deque(maxlen=MAX_PENDING_EVENTS)
        self._is_stopping = False
        self._last_error = ""
        self._rejected_topics: set[str] = set()
        self._thread = threading.Thread(target=self._run_loop, name="mqtt", daemon=True)
        self._thread.start()

    def submit_messages(self, state: Message, events: Sequence[Message]) -> None:
        with self._condition:
            self._state = state
            self._events.extend((self._clock(), event) for event in events)
            self._condition.notify()

    def close(self) -> None:
        """Publish the will and disconnect, waiting for at most `STOP_TIMEOUT_SECONDS`."""
        with self._condition:
            self._is_stopping = True
            self._condition.notify()
        self._thread.join(STOP_TIMEOUT_SECONDS)

    def _run_loop(self) -> None:
        retry_seconds = MIN_RETRY_SECONDS
        while not self._is_stopping:
            started_at = self._clock()
            try:
                self._run_session()
            except BrokerError as error:
                if str(error) != self._last_error:
                    log.warning("the MQTT broker at %s: %s; retrying", self._config.url, error)
                self._last_error = str(error)
            if self._clock() - started_at > MAX_RETRY_SECONDS:
                retry_seconds = MIN_RETRY_SECONDS
            with self._condition:
                self._condition.wait_for(lambda: self._is_stopping, retry_seconds)
            retry_seconds = min(2 * retry_seconds, MAX_RETRY_SECONDS)

    def _run_session(self) -> None:
        connection = BrokerConnection(self._config, self._client_id, self._will, self._wake_thread)
        try:
            with self._condition:
                self._events.clear()  # they occurred while the board was offline
                published_state = self._state
            if published_state:
                self._publish_message(connection, published_state)
            for birth_message in self._birth_messages:
                self._publish_message(connection, birth_message)
            log.info("connected to the MQTT broker at %s", self._config.url)
            self._last_error = ""
            while message := self._wait_for_message(connection, published_state):
                self._publish_message(connection, message)
                published_state = message if message.is_retained else published_state
            self._publish_message(connection, self._will)
            connection.disconnect()
        finally:
            connection.close()

    def _wait_for_message(
        self, connection: BrokerConnection, published_state: Message | None
    ) -> Message | None:
        """Return the next message to publish, or None when the worker is stopping."""
        with self._condition:
            while not connection.is_lost:
                if self._state != published_state:
                    return self._state
                while self._events:
                    submitted_at, event = self._events.popleft()
                    if self._clock() - submitted_at <= MAX_EVENT_AGE_SECONDS:
                        return event
                if self._is_stopping:
                    return None
                self._condition.wait()
        raise BrokerError("the connection was lost")

    def _publish_message(self, connection: BrokerConnection, message: Message) -> None:
        reason = connection.publish_message(message)
        if reason and message.topic not in self._rejected_topics:
            self._rejected_topics.add(message.topic)
            log.warning("the MQTT broker rejects the topic %s: %s", message.topic, reason)

    def _wake_thread(self) -> None:
        with self._condition:
            self._condition.notify()
