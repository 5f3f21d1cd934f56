"""In Chromium: the drawing pad, the turn alert, and the TV's sounds and animations."""

import re

import pytest
from playwright.sync_api import expect

from firmware_host.engine.journal_entries import SettingChanged
from firmware_host.render.drawing import COLOURS, render_svg, unpack_drawing
from firmware_host.storage import history
from tests.board import BLUE, ORANGE, RED
from tests.web.party.harness import find_accessibility_violations
from tests.web.party.test_layout import PHONE, assert_reachable
from tests.web.party.turn_helpers import DRAWING_SPACE, EXPLAINING_SPACE

TV = {"viewport": {"width": 960, "height": 540}}
TIMEOUT_MS = 30_000

_GET_PATHS_SCRIPT = """(paths) => paths.map((element) =>
  ["stroke", "stroke-width", "d"].map((name) => element.getAttribute(name)))"""
_RECORD_AUDIO_SCRIPT = """() => {
  Object.assign(window, { notes: [], vibrationCount: 0 });
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (startTime) {
    notes.push(Math.round(this.frequency.value * 2 ** (this.detune.value / 1200)));
    start.call(this, startTime);
  };
  navigator.vibrate = (pattern) => { vibrationCount += Array.isArray(pattern); };
}"""
_RECORD_POSITIONS_SCRIPT = """() => {
  window.positionHistory = [];
  const pieces = [...document.querySelectorAll(".piece")];
  new MutationObserver(() => {
    const positions = pieces.map((element) => element.dataset.at).join(" ");
    if (positions !== positionHistory.at(-1)) positionHistory.push(positions);
  }).observe(pieces[0].parentNode, { subtree: true, attributeFilter: ["data-at"] });
}"""
_REPLAY_SCRIPT = """async (points) => {
  const sheet = (await import("/static/drawing.js")).createDrawingView("");
  const replayFinished = sheet.replay(points, 100);
  const initialPathCount = sheet.element.querySelectorAll("path").length;
  await replayFinished;
  return [initialPathCount, sheet.element.querySelectorAll("path").length];
}"""


def draw_stroke(phone, *tools):
    for tool in tools:
        phone.get_by_role("button", name=tool, exact=True).click()
    box = phone.locator(".pad .sheet").bounding_box()
    phone.mouse.move(box["x"] + 20, box["y"] + 20)
    phone.mouse.down()
    phone.mouse.move(box["x"] + 90, box["y"] + 60)
    phone.mouse.up()


def get_paths(page):
    return page.locator(".sheet:visible path").evaluate_all(_GET_PATHS_SCRIPT)


def pop_played_notes(party, page):
    party.wait_until_idle()
    return page.evaluate("notes.splice(0)")


def test_all_pages_and_stored_drawing_have_same_strokes(board, party, browser):
    tv = party.open_tv(browser, TV)
    guests = ("Ann", BLUE), ("Bob", BLUE), ("Cy", ORANGE)
    ann, bob, cy = (party.open_phone(browser, *guest, PHONE) for guest in guests)
    board.start_game(positions=[DRAWING_SPACE, 0])
    board.prepare_turn()
    board.press_button(RED)
    party.wait_until_idle()
    assert not bob.locator(".sheet:visible").count()
    for tools in ([], ["Red pen", "Wide"], ["Eraser"], ["Blue pen"]):
        draw_stroke(ann, *tools)
    ann.get_by_role("button", name="Undo").click()
    party.wait_until_idle()
    drawn_paths = get_paths(ann)
    brushes = [[COLOURS[0], "11"], [COLOURS[1], "34"], [COLOURS[-1], "120"]]
    assert [path[:2] for path in drawn_paths] == brushes
    assert get_paths(tv) == get_paths(bob) == get_paths(cy) == drawn_paths
    assert find_accessibility_violations(ann) == find_accessibility_violations(bob) == []
    for phone in (ann, bob, cy):
        assert_reachable(party, phone, "#stage button, .sheet")

    cy.get_by_role("button", name="Foul!").click()
    party.wait_until_idle()
    board.advance_clock(1)
    board.press_button(RED)
    turn = next(board.daemon.engine.screen.match.iter_turns())
    stored = history.get_attachment(board.state_dir, None, turn.drawing_name)
    svg_paths = re.findall(r'stroke="(.*?)" stroke-width="(.*?)" d="(.*?)"', render_svg(stored, ""))
    assert [list(path) for path in svg_paths] == drawn_paths
    initial_path_count, final_path_count = tv.evaluate(_REPLAY_SCRIPT, unpack_drawing(stored))
    assert initial_path_count < final_path_count == 3
    assert bob.evaluate(_REPLAY_SCRIPT, unpack_drawing(stored)) == [3, 3]  # with reduced motion
    assert party.console_errors == []


def test_turn_alert_fires_once_and_respects_sound_setting(board, party, browser):
    ann = party.open_phone(browser, "Ann", BLUE, PHONE)
    cy = party.open_phone(browser, "Cy", ORANGE, PHONE)
    for phone in (ann, cy):
        phone.evaluate(_RECORD_AUDIO_SCRIPT)
    board.start_game(positions=[EXPLAINING_SPACE, 0])
    assert (len(pop_played_notes(party, ann)), pop_played_notes(party, cy)) == (3, [])
    assert (ann.locator(".your-turn").count(), cy.locator(".your-turn").count()) == (1, 0)
    party.disconnect_guest("Ann")
    board.prepare_turn()
    ann.locator('[data-key="start"]').wait_for()
    assert (pop_played_notes(party, ann), ann.evaluate("vibrationCount")) == ([], 1)

    engine = board.daemon.engine
    board.daemon.engine = engine.apply_transition(
        engine.screen.with_effects(SettingChanged("sound", False))
    )
    board.play_turn(BLUE)
    board.press_button(RED)
    assert (pop_played_notes(party, cy), cy.evaluate("vibrationCount")) == ([], 1)
    assert (ann.locator(".your-turn").count(), cy.locator(".your-turn").count()) == (0, 1)


def test_pulse_speeds_up_with_timer_and_respects_sound_toggle(board, party, browser):
    tv = party.open_tv(browser, TV)
    if tv.inner_text("#sound") != "Sound":
        tv.click("#sound")
    expect(tv.locator("#sound")).to_have_text("Sound", timeout=TIMEOUT_MS)
    tv.evaluate(_RECORD_AUDIO_SCRIPT)
    board.start_game(positions=[EXPLAINING_SPACE, 0])
    board.prepare_turn()
    board.press_button(RED)

    def get_beats_after(seconds):
        board.advance_clock(seconds - 1)
        pop_played_notes(party, tv)
        board.advance_clock(1)
        return [frequency_hz for frequency_hz in pop_played_notes(party, tv) if frequency_hz < 400]

    pulses = [get_beats_after(seconds) for seconds in (10, 35, 7, 4)]
    assert [len(pulse) for pulse in pulses] == [1, 2, 3, 4]
    assert pulses[0][0] < pulses[1][0] < pulses[2][0] < pulses[3][0]
    tv.click("#sound")
    assert get_beats_after(2) == []


@pytest.mark.parametrize(
    ("motion", "expected_positions"),
    [("no-preference", ["8 10", "9 10", "10 10", "10 9"]), ("reduce", ["10 9"])],
)
def test_piece_animates_move_before_hit(board, party, browser, motion, expected_positions):
    tv = party.open_tv(browser, {**TV, "reduced_motion": motion})
    board.start_game(positions=[EXPLAINING_SPACE, EXPLAINING_SPACE + 2])
    board.prepare_turn()
    party.wait_until_idle()
    tv.evaluate(_RECORD_POSITIONS_SCRIPT)
    board.play_turn(BLUE, seconds=3)
    expect(tv.locator('.piece[data-seat="1"]')).to_have_attribute(
        "data-at", "9", timeout=TIMEOUT_MS
    )
    assert tv.evaluate("positionHistory")[-len(expected_positions) :] == expected_positions
    assert ("9 10" in tv.evaluate("positionHistory")) == (motion != "reduce")
    assert tv.locator(".revealing").count() == (motion != "reduce")
    assert party.console_errors == []
