"""In Chromium: the drawing pad's input devices, small screens, and an iPhone's wake lock."""

import re

import pytest

from firmware_host.locales import LANGUAGES
from firmware_host.render.drawing import CANVAS_SIZE
from tests.board import BLUE, RED, BoardHarness
from tests.games.polka import helpers as polka
from tests.games.statues import helpers as statues
from tests.web.party.test_layout import PHONE, assert_reachable
from tests.web.party.turn_helpers import DRAWING_SPACE

# Safari over plain HTTP. `playCalls` records whether each call of play() came from a tap.
_EMULATE_IPHONE_SCRIPT = """
  delete Navigator.prototype.wakeLock;
  Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
  const play = HTMLMediaElement.prototype.play;
  window.playCalls = [];
  HTMLMediaElement.prototype.play = function () {
    playCalls.push({ video: this, isFromTap: window.event?.type === "click" });
    return play.call(this);
  };
"""
_READ_VIDEO_SCRIPT = """(video) => ({
  isPlaying: !video.paused,
  isMuted: video.muted,
  isLooping: video.loop,
  hasAudio: video.webkitAudioDecodedByteCount > 0,
  hasVideo: video.videoWidth > 0,
  wasStartedByTap: playCalls.some((call) => call.video === video && call.isFromTap),
})"""
_FIND_UNREADABLE_CAPTIONS_SCRIPT = """(captions) => captions.filter((caption) => {
  const [box, cardBox] = [caption, caption.parentNode].map((node) => node.getBoundingClientRect());
  const isInside = box.left >= cardBox.left && box.right <= cardBox.right;
  return !isInside || parseFloat(getComputedStyle(caption).fontSize) < 12;
}).map((caption) => caption.textContent)"""


class Pad:
    """The presenter's pad. Coordinates are fractions of its width and height."""

    def __init__(self, party, phone):
        self.party, self.phone = party, phone
        self._box = phone.locator(".pad .sheet").bounding_box()
        self._devtools = phone.context.new_cdp_session(phone)

    def _get_position(self, x, y):
        box = self._box
        return {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}

    def drag_pointer(self, *points, device="mouse", button="left"):
        events = [
            ("mousePressed", points[0]),
            *(("mouseMoved", point) for point in points[1:]),
            ("mouseReleased", points[-1]),
        ]
        for event_type, point in events:
            event = {"type": event_type, "button": button, "pointerType": device, "clickCount": 1}
            self._devtools.send("Input.dispatchMouseEvent", event | self._get_position(*point))

    def dispatch_touch(self, event_type, *points):
        positions = [self._get_position(*point) for point in points]
        self._devtools.send(
            "Input.dispatchTouchEvent", {"type": event_type, "touchPoints": positions}
        )

    def get_points(self):
        """Return the points that the TV has received, as `(x, y, is_continued)`."""
        self.party.wait_until_idle()
        points = self.party.create_tv_client().wait_for_sync()["ink"]["points"]
        return [
            (round(x / CANVAS_SIZE, 2), round(y / CANVAS_SIZE, 2), bool(flag))
            for x, y, flag, *_ in points
        ]


@pytest.fixture
def pad(board, party, browser):
    phone = party.open_phone(browser, "Ann", BLUE, PHONE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    board.prepare_turn()
    board.press_button(RED)
    party.wait_until_idle()
    return Pad(party, phone)


def test_only_primary_mouse_button_draws(pad):
    for button in ("right", "middle"):
        pad.drag_pointer((0.1, 0.1), (0.5, 0.5), button=button)
    pad.drag_pointer((0.2, 0.2), (0.6, 0.6))
    assert pad.get_points() == [(0.2, 0.2, False), (0.6, 0.6, True)]


def test_stylus_replaces_stroke_of_palm(pad):
    pad.drag_pointer((0.5, 0.5))
    pad.dispatch_touch("touchStart", (0.8, 0.8))
    pad.dispatch_touch("touchMove", (0.9, 0.9))
    pad.drag_pointer((0.2, 0.2), (0.4, 0.2), device="pen")
    pad.dispatch_touch("touchMove", (0.7, 0.7))
    pad.dispatch_touch("touchEnd")
    assert pad.get_points() == [(0.5, 0.5, False), (0.2, 0.2, False), (0.4, 0.2, True)]


def test_stroke_is_interrupted_outside_pad(pad):
    pad.drag_pointer((0.2, 0.1), (0.4, -0.1), (0.5, -0.1), (0.6, -0.1), (0.8, 0.1))
    assert pad.get_points() == [
        (0.2, 0.1, False),
        (0.3, 0, True),
        (0.7, 0, False),
        (0.8, 0.1, True),
    ]


def test_blank_video_meets_webkit_conditions_for_keeping_screen_on(board, party, browser):
    phone = party.open_page(browser, f"/J/{party.code}")
    phone.add_init_script(_EMULATE_IPHONE_SCRIPT)
    phone.locator("#name").wait_for()
    phone.reload()
    phone.locator("#name").fill("Ann")
    phone.locator('#seats [data-key="0"]').click()
    phone.locator("#seating").wait_for(state="hidden")
    assert phone.evaluate("playCalls[0].video.paused")
    board.start_game()
    video = phone.locator("#awake")
    video.evaluate(
        """(video) => new Promise((resolve) => {
          video.onseeked = () => video.currentTime < 1 && resolve();
          video.currentTime = 4.5;
        })"""
    )
    assert video.evaluate(_READ_VIDEO_SCRIPT) == {
        "isPlaying": True,
        "isMuted": False,
        "isLooping": False,
        "hasAudio": True,
        "hasVideo": True,
        "wasStartedByTap": True,
    }
    assert party.console_errors == []


def test_lost_statues_fits_five_moves_and_readable_captions(board, party, browser):
    pieces = [f"Poseidon piece {size}" for size in range(1, 4)]
    hand = ["Poseidon statue", *pieces, "multi-piece", "multi-statue", "zeus"]
    statues.start_game_with_hands(board, "Poseidon piece 6", hand, ["Ares statue"])
    phone = party.open_phone(browser, "Ann", 0, PHONE)
    phone.locator('.hand [data-kind="statue"]').tap()
    assert phone.locator(".moves button").count() == 5
    assert_reachable(party, phone, ".dock button")
    phone.set_viewport_size({"width": 360, "height": 640})
    for language in sorted(LANGUAGES, key="en".__eq__):
        with phone.expect_websocket():
            phone.locator("#language").select_option(language, force=True)
        party.wait_until_idle()
        captions = phone.locator(".playing-card b")
        assert captions.count() == len(hand) + 1
        assert captions.evaluate_all(_FIND_UNREADABLE_CAPTIONS_SCRIPT) == [], language


@pytest.mark.parametrize(
    "start_game",
    [BoardHarness.start_game, polka.start_game, statues.start_game],
    ids=["activity", "polka", "statues"],
)
def test_rules_on_phone_mention_no_board_control(board, party, browser, start_game):
    start_game(board)
    phone = party.open_phone(browser, "Ann", 0, PHONE)
    phone.locator("#rules").tap()
    phone.locator("#lesson .dots").wait_for()
    page_count = phone.locator("#lesson .dots i").count()
    for page_number in range(1, page_count + 1):
        phone.get_by_label(f"{page_number}/{page_count}").wait_for()
        assert not re.search(r"\b(dial|red|hold back)\b", phone.inner_text("#lesson").lower())
        phone.get_by_label("Next page").tap()
