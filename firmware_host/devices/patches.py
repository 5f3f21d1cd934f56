"""Frame diffing: the regions of OLED memory to write to get from one frame to the next."""

import re
from typing import NamedTuple

from PIL import Image

WIDTH = 128
HEIGHT = 64
PAGE_COUNT = HEIGHT // 8

Bitmap = tuple[bytes, ...]
"""A frame in the controller's format: 8 pages of 128 columns, with the top pixel in bit 0."""


class Patch(NamedTuple):
    """A rectangle of pages and columns; `bottom` and `right` are exclusive."""

    top: int
    bottom: int
    left: int
    right: int

    @property
    def size(self) -> int:
        return (self.bottom - self.top) * (self.right - self.left)

    def extract_bytes(self, pages: Bitmap) -> bytes:
        return b"".join(page[self.left : self.right] for page in pages[self.top : self.bottom])


def pack_image(image: Image.Image) -> Bitmap:
    if image.mode != "1" or image.size != (WIDTH, HEIGHT):
        raise ValueError(f'expected a {WIDTH}x{HEIGHT} image of mode "1", got {image!r}')
    columns = image.transpose(Image.Transpose.ROTATE_270).tobytes()
    return tuple(columns[PAGE_COUNT - 1 - page :: PAGE_COUNT] for page in range(PAGE_COUNT))


_BIT_REVERSAL_TABLE = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def rotate_180(pages: Bitmap) -> Bitmap:
    return tuple(page[::-1].translate(_BIT_REVERSAL_TABLE) for page in reversed(pages))


def find_changed_runs(old: Bitmap | None, new: Bitmap, overhead: int) -> list[Patch]:
    """Return the changed column runs of each page, merging gaps of up to `overhead` bytes."""
    if old is None:
        return [Patch(page, page + 1, 0, WIDTH) for page in range(PAGE_COUNT)]
    run_pattern = re.compile(rb"[^\0](?:\0{0,%d}[^\0])*" % overhead)
    runs = []
    for page, (old_page, new_page) in enumerate(zip(old, new, strict=True)):
        difference = (int.from_bytes(old_page) ^ int.from_bytes(new_page)).to_bytes(WIDTH)
        runs += [Patch(page, page + 1, *match.span()) for match in run_pattern.finditer(difference)]
    return runs


def merge_runs_vertically(runs: list[Patch], overhead: int) -> list[Patch]:
    """Merge each run into the patch above it if one rectangle costs no more than two."""
    patches: list[Patch] = []
    for run in runs:
        for index, above in enumerate(patches):
            merged = Patch(
                above.top, run.bottom, min(above.left, run.left), max(above.right, run.right)
            )
            if above.bottom == run.top and merged.size <= above.size + run.size + overhead:
                patches[index] = merged
                break
        else:
            patches.append(run)
    return patches
