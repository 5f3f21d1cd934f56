"""Encodes an OLED view as pixels for a page."""

from base64 import b64encode

from firmware_host.engine import faults
from firmware_host.engine.engine import Engine
from firmware_host.engine.views import View
from firmware_host.render.oled import render_oled
from firmware_host.web.encoding import encode_json


def encode_oled_mirror(view: View, engine: Engine) -> str:
    """Return the frame of `view` and its label for screen readers as JSON."""
    label = ". ".join(
        filter(None, (view.oled_view.heading.text, view.notice or view.oled_view.hint))
    )
    return encode_json({"pixels": encode_pixels(view, engine), "label": label})


def encode_pixels(view: View, engine: Engine) -> str:
    """Return the frame as base64, row by row, with the leftmost pixel in each byte's MSB."""
    try:
        canvas = render_oled(view)
    except Exception as error:
        engine.report_error(error)
        canvas = render_oled(view._replace(oled_view=faults.build_fallback_view()))
    return b64encode(canvas.image.tobytes()).decode()
