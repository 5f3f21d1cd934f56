"""Relays a live drawing from one phone to all pages. The journal gets it at intervals."""

import json
from contextlib import suppress
from typing import Literal, NamedTuple

from firmware_host.engine.commands.drawing import SaveDrawing
from firmware_host.engine.game_pages import DrawingKey
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.locales import _
from firmware_host.render.drawing import Point, pack_drawing, unpack_drawing
from firmware_host.util.errors import InputError
from firmware_host.web.party.limits import MAX_DRAWING_POINTS


class DrawingVersion(NamedTuple):
    """The version of the drawing that a client has received."""

    truncation_count: int  # how often points have been removed
    point_count: int


class LiveDrawing:
    def __init__(self) -> None:
        self.unsaved_key: DrawingKey | None = None  # set while there are unsaved strokes
        self._sheet_id: object = None
        self._points: list[Point] = []
        self._cleared_points: list[Point] = []  # restored by an undo
        self._previous_truncation_count = 0
        # The point count after each truncation of this sheet.
        self._truncation_lengths: list[int] = []
        # Each delta is encoded once for all clients.
        self._delta_cache: dict[DrawingVersion | None, str] = {}

    def sync_with_game(
        self, sheet_id: object, key: DrawingKey | None, stored_content: bytes | None = None
    ) -> SaveDrawing | None:
        """Update to the game's `sheet_id` and `key`. A new sheet starts with `stored_content`.

        Return a `SaveDrawing` if drawing has ended with unsaved strokes.
        """
        is_new_sheet = sheet_id != self._sheet_id
        save_command = self.take_unsaved() if is_new_sheet or self.unsaved_key != key else None
        if is_new_sheet:
            self._previous_truncation_count += len(self._truncation_lengths)
            self._sheet_id, self._cleared_points, self._truncation_lengths = sheet_id, [], []
            self._truncate_points(0)
            if sheet_id is not None and stored_content:
                with suppress(InputError):
                    self._points = unpack_drawing(stored_content)
        return save_command

    def take_unsaved(self) -> SaveDrawing | None:
        """Return the command that stores the unsaved strokes, if any, and mark them as saved."""
        key, self.unsaved_key = self.unsaved_key, None
        return SaveDrawing(key, pack_drawing(self._points)) if key else None

    def apply_ink(
        self, ink: list[Point] | Literal["clear", "undo"], key: DrawingKey | None
    ) -> None:
        if ink == "clear":
            self._cleared_points = self._points or self._cleared_points
            self._truncate_points(0)
        elif ink == "undo":
            self._undo_stroke()
        else:
            if len(self._points) + len(ink) > MAX_DRAWING_POINTS:
                raise ActionRejectedError(_("The sheet is full. Clear it to go on."))
            self._points += ink
        self._delta_cache.clear()
        self.unsaved_key = key

    @property
    def version(self) -> DrawingVersion:
        return DrawingVersion(
            self._previous_truncation_count + len(self._truncation_lengths), len(self._points)
        )

    def encode_delta(self, client_version: DrawingVersion | None) -> str:
        """Return JSON with the unchanged prefix length and new points since `client_version`."""
        if client_version not in self._delta_cache:
            start = self._get_common_prefix_length(client_version)
            delta = {"from": start, "points": self._points[start:]}
            self._delta_cache[client_version] = json.dumps(delta, separators=(",", ":"))
        return self._delta_cache[client_version]

    def _get_common_prefix_length(self, client_version: DrawingVersion | None) -> int:
        if not client_version or client_version.truncation_count < self._previous_truncation_count:
            return 0
        first_unseen_index = client_version.truncation_count - self._previous_truncation_count
        return min([client_version.point_count, *self._truncation_lengths[first_unseen_index:]])

    def _undo_stroke(self) -> None:
        if not self._points:
            self._points, self._cleared_points = self._cleared_points, []
            return
        reversed_indexes = reversed(range(len(self._points)))
        self._truncate_points(
            next((index for index in reversed_indexes if not self._points[index][2]), 0)
        )

    def _truncate_points(self, count: int) -> None:
        self._points = self._points[:count]
        self._truncation_lengths.append(count)
        self._delta_cache.clear()
