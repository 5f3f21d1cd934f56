"""Drive the virtual buttons, with a minimum pulse width so that clicks pass debouncing."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Hashable

from firmware_host.board.debounce import BOUNCE_SECONDS, PRESS_CONFIRM_SECONDS
from firmware_host.board.gestures import Button
from firmware_host.virtual.board import VirtualBoard

MIN_LEVEL_SECONDS = 2 * max(BOUNCE_SECONDS, PRESS_CONFIRM_SECONDS)
"""Minimum time that a contact stays closed or open, so that it is not filtered as noise."""


class VirtualButtons:
    """A button is pressed while at least one page holds it."""

    def __init__(self, board: VirtualBoard) -> None:
        self._board = board
        self._holders: dict[Button, set[Hashable]] = {button: set() for button in Button}
        self._locks = defaultdict[Button, asyncio.Lock](asyncio.Lock)
        self._last_edge_times = dict.fromkeys(Button, -math.inf)

    async def press_button(self, button: Button, page: Hashable) -> None:
        async with self._locks[button]:
            if not self._holders[button]:
                await self._set_level(button, is_down=True)
            self._holders[button].add(page)

    async def release_button(self, button: Button, page: Hashable) -> None:
        async with self._locks[button]:
            if self._holders[button] == {page}:
                await self._set_level(button, is_down=False)
            self._holders[button].discard(page)

    async def release_all(self, page: Hashable) -> None:
        for button in Button:
            await self.release_button(button, page)

    async def _set_level(self, button: Button, *, is_down: bool) -> None:
        if (delay := self._last_edge_times[button] + MIN_LEVEL_SECONDS - time.monotonic()) > 0:
            await asyncio.sleep(delay)
        (self._board.press_button if is_down else self._board.release_button)(button)
        self._last_edge_times[button] = time.monotonic()
