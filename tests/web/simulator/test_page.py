"""The page in Chromium, against the real drivers."""

import math
import random

import pytest
from PIL import Image
from playwright.sync_api import expect

from firmware_host.games.registry import GAMES
from firmware_host.rules.track import DEFAULT_TRACK
from tests.web.browser import PHONE
from tests.web.simulator.canvas_readers import (
    get_lit_positions,
    read_led_colours,
    read_oled_brightness,
    read_oled_pixels,
    wait_until_ready,
)
from tests.web.simulator.harness import SimulatorHarness, wait_until

NOISE = Image.frombytes("1", (128, 64), random.Random(1).randbytes(1024))
BLANK_FRAME = bytes(1024)

_RECORD_GAIN_SCRIPT = """() => {
    window.gains = [];
    const original = AudioParam.prototype.setTargetAtTime;
    AudioParam.prototype.setTargetAtTime = function (gain, ...rest) {
        gains.push(gain > 0);
        return original.call(this, gain, ...rest);
    };
    const resume = AudioContext.prototype.resume;
    AudioContext.prototype.resume = function () { return resume.call((window.audio = this)); };
}"""


@pytest.fixture
def page(harness, page_opener):
    return wait_until_ready(page_opener(harness.url))


def build_led_frame(colours):
    return [colours.get(position, (0, 0, 0)) for position in range(34)]


def get_centre(page, selector):
    box = page.locator(selector).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def build_tap_gestures(*buttons):
    return [f"{action} {button}" for button in buttons for action in ("press", "release")]


def test_oled_canvas_matches_pixels_and_dims(harness, page):
    harness.hardware.show_image(NOISE)
    wait_until(lambda: read_oled_pixels(page), NOISE.tobytes())
    actual = read_oled_brightness(page)
    assert actual.size == (384, 192)
    max_level = actual.getextrema()[1]
    expected = NOISE.resize(actual.size).convert("L").point(lambda level: max_level * bool(level))
    assert actual.tobytes() == expected.tobytes()

    harness.hardware.set_oled_brightness(0.1)
    wait_until(lambda: 0 < read_oled_brightness(page).getextrema()[1] < 0.7 * max_level)


def test_track_is_drawn_and_led_colours_are_gamma_decoded(harness, page):
    spaces = page.locator("[data-position]").evaluate_all(
        "nodes => nodes.map(node => node.dataset.space)"
    )
    assert spaces == ["start", *DEFAULT_TRACK, "finish"]

    harness.hardware.set_led_colours(build_led_frame({7: (0, 0, 255), 20: (0, 100, 0)}))
    wait_until(lambda: get_lit_positions(page), {7})
    red, green, blue = read_led_colours(page)[20]
    assert harness.board.strip.leds[20][1] < 25  # as sent to the strip
    assert green > 100 > 2 * max(red, blue)


def test_page_follows_configured_layout_track_and_buttons(page_opener):
    config = f"""
        [strip]
        reverse = true
        first_led = 3
        leds_per_space = 2
        skip = [10]
        [pins]
        team4 = false
        [game]
        track = {["grey-mime"] * 32}
    """
    with SimulatorHarness(config) as harness:
        page = wait_until_ready(page_opener(harness.url))
        harness.hardware.set_led_colours(build_led_frame({0: (255, 0, 0), 30: (255, 0, 0)}))
        wait_until(lambda: get_lit_positions(page, 0.25) & get_lit_positions(page, 0.75), {0, 30})
        expect(page.locator(".track [data-space=grey-mime]")).to_have_count(32)
        expect(page.get_by_label("Pink diamond")).to_be_disabled()


def test_every_button_works_by_mouse_key_focus_and_screen_reader(harness, page):
    labels = ["Red:", "Push the dial", "Back.", "Blue circle", "Orange", "White", "Pink diamond"]
    expected = build_tap_gestures("red", "dial", "back", "team1", "team2", "team3", "team4")
    for label in labels:
        page.get_by_role("button", name=label).click()
    harness.assert_gestures(*expected)

    for key in ["Space", "c", "Escape", "1", "2", "3", "4"]:
        page.keyboard.press(key)
    harness.assert_gestures(*expected)

    for label in labels:
        page.get_by_role("button", name=label).evaluate("button => button.click()")
    harness.assert_gestures(*expected)

    page.get_by_label("Blue circle").focus()
    for key in ["Space", "Enter", "2"]:
        page.keyboard.press(key)
    harness.assert_gestures(*build_tap_gestures("team1", "team1", "team2"))


def test_dial_turns_by_keys_arrows_wheel_and_drag(harness, page):
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    page.get_by_label("Turn the dial right").click()
    harness.assert_gestures("turn 1", "turn -1", "turn 1")

    x, y = get_centre(page, "#knob").values()
    page.mouse.move(x, y)
    page.mouse.wheel(0, -120)
    harness.assert_gestures("turn -1")

    def get_rim_point(degrees):
        return x + 50 * math.cos(math.radians(degrees)), y + 50 * math.sin(math.radians(degrees))

    page.mouse.move(*get_rim_point(150))
    page.mouse.down()
    for degrees in (170, 190, 210, 180):  # across the wraparound at 180, and back
        page.mouse.move(*get_rim_point(degrees))
    page.mouse.up()
    page.mouse.move(*get_rim_point(90))
    page.keyboard.press("Space")
    harness.assert_gestures("turn 1", "turn 1", "turn 1", "turn -1", *build_tap_gestures("red"))


def test_held_button_is_released_on_blur_drag_away_and_close(harness, page):
    page.keyboard.down("c")
    page.keyboard.down("c")  # key auto-repeat
    harness.assert_gestures("press dial")
    page.evaluate("dispatchEvent(new Event('blur'))")
    harness.assert_gestures("release dial")

    page.mouse.move(*get_centre(page, "[data-button=red]").values())
    page.mouse.down()
    page.mouse.move(5, 5)
    page.mouse.up()
    harness.assert_gestures(*build_tap_gestures("red"))

    page.keyboard.down("1")
    harness.assert_gestures("press team1")
    page.close()
    harness.assert_gestures("release team1")


def test_multitouch_holds_two_buttons(harness, page_opener):
    page = wait_until_ready(page_opener(harness.url, PHONE))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.evaluate("document.documentElement.scrollHeight") == 844
    assert read_oled_brightness(page).width % 128 == 0

    cdp_session = page.context.new_cdp_session(page)
    thumb = {"id": 1, **get_centre(page, "[data-button=dial]")}
    finger = {"id": 2, **get_centre(page, "[data-button=team2]")}
    for action, points in [
        ("touchStart", [thumb]),
        ("touchStart", [thumb, finger]),
        ("touchEnd", [finger]),
        ("touchEnd", [thumb]),
    ]:
        cdp_session.send("Input.dispatchTouchEvent", {"type": action, "touchPoints": points})
    page.get_by_label("Red:").tap()
    page.get_by_label("Back.").tap()
    harness.assert_gestures(
        "press dial",
        *build_tap_gestures("team2"),
        "release dial",
        *build_tap_gestures("red", "back"),
    )


def test_oled_is_blank_while_server_is_stopped(harness, page):
    harness.hardware.show_image(NOISE)
    wait_until(lambda: read_oled_pixels(page), NOISE.tobytes())
    harness.stop_server()
    wait_until(lambda: read_oled_pixels(page), bytes(len(NOISE.tobytes())))
    harness.start_server()
    wait_until(lambda: read_oled_pixels(page), NOISE.tobytes())


def test_page_reconnects_after_server_restart(harness, page):
    page.keyboard.down("c")
    harness.assert_gestures("press dial")
    harness.stop_server()
    harness.assert_gestures("release dial")
    expect(page.get_by_role("status")).to_contain_text("Waiting for the board")
    page.keyboard.press("1")

    harness.hardware.show_image(NOISE)
    harness.start_server()
    wait_until(lambda: read_oled_pixels(page), NOISE.tobytes())
    expect(page.get_by_role("status")).to_be_empty()
    page.keyboard.press("2")
    harness.assert_gestures(*build_tap_gestures("team2"))


def test_unplugged_cable_blanks_only_its_device(harness, page):
    harness.hardware.show_image(NOISE)
    harness.hardware.set_led_colours(build_led_frame({5: (255, 0, 0)}))
    for cable, expected in [("OLED", (BLANK_FRAME, {5})), ("Strip", (NOISE.tobytes(), set()))]:
        switch = page.get_by_role("switch", name=cable)
        switch.click()
        expect(switch).not_to_be_checked()
        wait_until(lambda: (read_oled_pixels(page), get_lit_positions(page)), expected)
        switch.click()
        wait_until(
            lambda: (read_oled_pixels(page), get_lit_positions(page)), (NOISE.tobytes(), {5})
        )
    page.keyboard.press("Space")  # presses red, not the last clicked switch
    harness.assert_gestures(*build_tap_gestures("red"))


def test_shortest_beep_plays_unless_muted(harness, page):
    page.evaluate(_RECORD_GAIN_SCRIPT)
    page.keyboard.press("Space")
    wait_until(lambda: page.evaluate("audio.state"), "running")
    harness.hardware.play_sound((0.003,))
    wait_until(lambda: page.evaluate("gains"), [True, False])

    page.keyboard.press("m")
    harness.hardware.play_sound((0.003,))
    wait_until(lambda: harness.board.is_buzzer_on, False)
    harness.hardware.show_image(NOISE)
    wait_until(lambda: read_oled_pixels(page), NOISE.tobytes())
    assert page.evaluate("gains") == [True, False]
    page.reload()
    expect(page.get_by_label("Mute")).to_have_attribute("aria-pressed", "true")


def test_keys_are_not_sent_while_help_is_open(harness, page):
    expect(page.get_by_role("link", name="Rules")).to_have_attribute("href", "/rules")
    page.keyboard.press("h")
    expect(page.get_by_role("dialog")).to_be_visible()
    for key in ["1", "ArrowRight", "Escape"]:
        page.keyboard.press(key)
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.keyboard.press("Control+c")
    page.keyboard.press("2")
    harness.assert_gestures(*build_tap_gestures("team2"))


def test_space_presses_red_after_link_click(harness, page):
    link = page.get_by_role("link", name="Rules")
    with page.expect_popup():
        link.click()
    page.keyboard.press("Enter")
    link.focus()
    page.keyboard.press("Space")
    harness.assert_gestures(*build_tap_gestures("red", "red"))


def test_mouse_alone_can_hold_dial_and_tap_back(harness, page):
    latch = page.get_by_role("button", name="Keep dial down")
    latch.click()
    harness.assert_gestures("press dial")
    page.get_by_label("Back.").click()
    harness.assert_gestures(*build_tap_gestures("back"))
    latch.click()
    harness.assert_gestures("release dial")

    page.mouse.move(*get_centre(page, "[data-button=dial]").values())
    page.mouse.down()
    harness.assert_gestures("press dial")
    page.mouse.move(*get_centre(page, "[data-button=back]").values())
    page.mouse.up()
    harness.assert_gestures(*build_tap_gestures("back"))
    expect(latch).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Push the dial").click()
    harness.assert_gestures("release dial")

    latch.click()
    page.get_by_label("Red:").click()
    expect(latch).to_have_attribute("aria-pressed", "false")


def test_help_lists_every_game(page):
    page.keyboard.press("h")
    expect(page.locator("#help summary")).to_contain_text([game.title for game in GAMES])


def test_page_fits_every_viewport_without_scrolling(page):
    page.locator("nav").evaluate("nav => nav.innerHTML = '<a>TV</a><a>Phone</a><a>Host</a>'")
    for width, height in [(320, 640), (360, 640), (360, 740), (800, 900), (768, 1024), (1280, 620)]:
        page.set_viewport_size({"width": width, "height": height})
        wait_until(  # the OLED is resized one frame later
            lambda: page.locator("html").evaluate("root => [root.scrollWidth, root.scrollHeight]"),
            [width, height],
        )
