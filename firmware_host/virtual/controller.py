"""A model of the SSD1306, SSD1309 and SH1106 that turns commands and data into pixels."""

import random

from PIL import Image, ImageChops

WIDTH = 128
HEIGHT = 64
PAGE_COUNT = 8

_HORIZONTAL, _VERTICAL, _PAGED = range(3)

# Argument bytes per command. A chip that lacks the command parses them as commands.
_COMMON_ARGUMENT_COUNTS = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SOLOMON_ARGUMENT_COUNTS = _COMMON_ARGUMENT_COUNTS | {0x20: 1, 0x21: 2, 0x22: 2}
_ARGUMENT_COUNTS = {
    "ssd1306": _SOLOMON_ARGUMENT_COUNTS | {0x8D: 1},
    "ssd1309": _SOLOMON_ARGUMENT_COUNTS | {0xFD: 1},
    "sh1106": _COMMON_ARGUMENT_COUNTS | {0xAD: 1},
}

# Command pairs whose lowest bit sets or clears a flag.
_FLAG_COMMANDS = {0xA0: "remapped", 0xA4: "all lit", 0xA6: "inverse", 0xAE: "on"}


class OledController:
    """One chip in its power-on state: off, in page mode, with random memory contents."""

    def __init__(self, model: str, first_column: int) -> None:
        self._argument_counts = _ARGUMENT_COUNTS[model]
        self._column_count = 132 if model == "sh1106" else WIDTH
        self._first_column = first_column
        self._memory = bytearray(random.Random(model).randbytes(self._column_count * PAGE_COUNT))
        self._flags = dict.fromkeys(_FLAG_COMMANDS.values(), False)
        self._has_voltage = model != "ssd1306"
        self._scans_upward = False
        self._start_line = self._offset = self._page = self._column = 0
        self._mode = _PAGED
        self._column_range, self._page_range = (0, WIDTH - 1), (0, PAGE_COUNT - 1)
        self._pending_command: list[int] = []
        self.contrast = 0x7F

    @property
    def status(self) -> int:
        return 0x00 if self._flags["on"] else 0x40

    @property
    def is_lit(self) -> bool:
        return self._flags["on"] and self._has_voltage

    def write_commands(self, stream: bytes) -> None:
        for byte in stream:
            self._pending_command.append(byte)
            opcode, *arguments = self._pending_command
            if len(arguments) == self._argument_counts.get(opcode, 0):
                self._pending_command = []
                if arguments:
                    self._execute_with_arguments(opcode, arguments)
                else:
                    self._execute_command(opcode)

    def write_data(self, stream: bytes) -> None:
        for byte in stream:
            if self._column < self._column_count:
                self._memory[self._page * self._column_count + self._column] = byte
            self._advance_address()

    def render_image(self) -> Image.Image:
        """Return the visible image, which on these modules is upright with both axes flipped."""
        if not self.is_lit or self._flags["all lit"]:
            return Image.new("1", (WIDTH, HEIGHT), 255 * self.is_lit)
        columns = b"".join(self._memory[x :: self._column_count] for x in range(self._column_count))
        raw_mode = "1;IR" if self._flags["inverse"] else "1;R"
        image = Image.frombytes("1", (HEIGHT, self._column_count), columns, "raw", raw_mode)
        image = image.transpose(Image.Transpose.TRANSPOSE)
        if self._start_line or self._offset:
            image = ImageChops.offset(image, 0, -self._start_line - self._offset)
        if not self._flags["remapped"]:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if not self._scans_upward:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return image.crop((self._first_column, 0, self._first_column + WIDTH, HEIGHT))

    def _execute_with_arguments(self, opcode: int, arguments: list[int]) -> None:
        first, last = arguments[0], arguments[-1]
        if opcode == 0x20:
            self._mode = first & 3
        elif opcode == 0x21:
            self._column_range, self._column = (first & 0x7F, last & 0x7F), first & 0x7F
        elif opcode == 0x22:
            self._page_range, self._page = (first & 7, last & 7), first & 7
        elif opcode == 0x81:
            self.contrast = first
        elif opcode == 0x8D:
            self._has_voltage = bool(first & 4)
        elif opcode == 0xD3:
            self._offset = first & 0x3F

    def _execute_command(self, opcode: int) -> None:
        if opcode & 0xFE in _FLAG_COMMANDS:
            self._flags[_FLAG_COMMANDS[opcode & 0xFE]] = bool(opcode & 1)
        elif opcode & 0xF0 == 0xC0:
            self._scans_upward = bool(opcode & 8)
        elif opcode & 0xC0 == 0x40:
            self._start_line = opcode & 0x3F
        elif self._mode != _PAGED:
            return
        elif opcode & 0xF8 == 0xB0:
            self._page = opcode & 7
        elif opcode < 0x10:
            self._column = self._column & 0xF0 | opcode
        elif opcode < 0x20:
            self._column = self._column & 0x0F | (opcode & 0x0F) << 4

    def _advance_address(self) -> None:
        (left, right), (top, bottom) = self._column_range, self._page_range
        if self._mode == _PAGED:
            self._column = (self._column + 1) % self._column_count
            return
        ends_row, ends_column = self._column >= right, self._page >= bottom
        if self._mode == _HORIZONTAL or ends_column:
            self._column = left if ends_row else self._column + 1
        if self._mode == _VERTICAL or ends_row:
            self._page = top if ends_column else self._page + 1
