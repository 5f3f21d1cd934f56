"""Read back the pixels that the simulator page has rendered."""

import io
from base64 import b64decode

from PIL import Image

from tests.web.simulator.harness import wait_until

_READ_LEDS_SCRIPT = """async (fraction) => {
    const course = await import("/static/course.js");
    const canvas = document.querySelector("#strip");
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return Array.from({ length: course.POSITIONS }, (_, position) => {
        const [from, to] = course.span(position);
        const { x, y } = course.point(from + (to - from) * fraction, course.LANE);
        const [column, row] = [x, y].map((value) => Math.floor((value * width) / course.WIDTH));
        const first = 4 * (row * width + column);
        return [...data.slice(first, first + 3)];
    });
}"""


def wait_until_ready(page):
    page.wait_for_selector("body:not(.offline) .track")
    is_resized_script = "canvas => canvas.width != 300 || canvas.height != 150"
    wait_until(lambda: page.locator("#strip").evaluate(is_resized_script))
    return page


def read_oled_brightness(page):
    """Return the brightness of each pixel of the OLED canvas."""
    data_url = page.locator("#oled").evaluate("canvas => canvas.toDataURL()")
    return Image.open(io.BytesIO(b64decode(data_url.partition(",")[2]))).getchannel("A")


def read_oled_pixels(page):
    """Return the OLED's pixels, packed in the virtual board's format."""
    small = read_oled_brightness(page).resize((128, 64), Image.Resampling.NEAREST)
    return small.point(lambda level: 255 * bool(level)).convert("1").tobytes()


def read_led_colours(page, fraction=0.5):
    """Return the lane's colour at each position, sampled at `fraction` of its length."""
    return page.evaluate(_READ_LEDS_SCRIPT, fraction)


def get_lit_positions(page, fraction=0.5):
    return {
        position
        for position, colour in enumerate(read_led_colours(page, fraction))
        if max(colour) > 200
    }
