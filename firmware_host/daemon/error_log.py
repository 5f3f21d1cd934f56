"""Logs each exception once per type and source line."""

import logging
import traceback

log = logging.getLogger(__name__)


class ErrorLog:
    def __init__(self) -> None:
        self._seen: set[object] = set()

    def report_error(self, error: Exception) -> None:
        *_callers, (frame, line) = traceback.walk_tb(error.__traceback__)
        if (error_key := (type(error), frame.f_code, line)) not in self._seen:
            self._seen.add(error_key)
            log.error("unhandled exception; the game continues", exc_info=error)
