"""Registration of a game's OLED renderers, LED renderers and pixel art."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from firmware_host.render.canvas import Canvas
from firmware_host.render.icons import ART_FILES
from firmware_host.render.pictures import draw_picture
from firmware_host.render.strip import Layers, render_layers


@dataclass(frozen=True, kw_only=True)
class Renderers:
    """Each renderer is dispatched on the type annotation of its first parameter."""

    oled: Sequence[Callable[[Any, Canvas], None]] = ()
    leds: Sequence[Callable[[Any, float], Layers]] = ()
    art_file: Path | None = None

    def register_all(self) -> None:
        for oled_renderer in self.oled:
            draw_picture.register(oled_renderer)
        for led_renderer in self.leds:
            render_layers.register(led_renderer)
        if self.art_file:
            ART_FILES.append(self.art_file)
