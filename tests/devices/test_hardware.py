import threading

import pytest

from firmware_host.board.debounce import Debouncer, Edge
from firmware_host.board.gestures import Button, Press
from firmware_host.config import BuzzerConfig, Config, PinsConfig
from firmware_host.devices import worker
from firmware_host.devices.hardware import Hardware
from firmware_host.virtual.board import VirtualBoard
from tests.devices.harness import (
    BLANK_STRIP,
    DeviceHarness,
    get_lit_leds,
    make_noise_image,
    make_piece_frame,
    open_threaded_harness,
)


def test_edges_carry_line_and_timestamp(harness):
    harness.board.press_button(Button.DIAL)
    harness.advance_clock(2)
    harness.board.release_button(Button.DIAL)
    assert harness.posted_events == [Edge("dial", False, 1000), Edge("dial", True, 1002)]


def test_unfitted_parts_claim_no_pin():
    with DeviceHarness(Config(pins=PinsConfig(team4=None, buzzer=None))) as harness:
        harness.board.press_button(Button.TEAM_4)
        harness.hardware.play_sound((1,))
        assert (harness.posted_events, harness.board.is_buzzer_on) == ([], False)
        assert len(harness.hardware.read_levels()) == 8


def test_stuck_button_reads_low_after_power_cut_and_other_devices_work(harness):
    harness.board.press_button(Button.BACK)
    old_hardware = harness.hardware
    harness.power_on()
    old_hardware.close()
    harness.posted_events.clear()
    assert [line for line, high in harness.hardware.read_levels().items() if not high] == ["back"]
    harness.board.press_button(Button.RED)
    harness.show_image(make_noise_image(1))
    assert (harness.posted_events, harness.oled.get_pixels()) == (
        [Edge("red", False, 1000)],
        make_noise_image(1).tobytes(),
    )
    assert (old_hardware.is_input_alive, harness.hardware.is_input_alive) == (False, True)


def test_handler_exception_does_not_drop_later_edges():
    def post_event(edge):
        if edge.line == "back":
            raise RuntimeError
        posted_lines.append(edge.line)

    posted_lines = []
    with (
        VirtualBoard(Config()) as board,
        Hardware(board.config, post_event, pin_factory=board.pin_factory, threaded=False),
    ):
        board.press_button(Button.BACK)
        board.press_button(Button.RED)
    assert posted_lines == ["red"]


def test_press_while_daemon_is_busy_keeps_timestamp(harness):
    debouncer = Debouncer(harness.config.dial, harness.hardware.read_levels(), harness.now)
    harness.board.press_button(Button.RED)
    harness.skip_time(0.25)
    harness.board.press_button(Button.TEAM_1)
    harness.skip_time(5)
    gestures = [
        gesture for edge in harness.posted_events for gesture in debouncer.feed_edge(edge)
    ] + debouncer.flush_settled(harness.now)
    assert gestures == [Press(Button.RED, 1000), Press(Button.TEAM_1, 1000.25)]


@pytest.mark.parametrize("active_high", [True, False])
def test_buzzer_plays_pattern(active_high):
    with DeviceHarness(Config(buzzer=BuzzerConfig(active_high))) as harness:
        buzzer_changes = []
        harness.board.on_change = lambda: buzzer_changes.append(
            (harness.now - 1000, harness.board.is_buzzer_on)
        )
        assert harness.board.pin_factory.pin(12).state != active_high
        harness.hardware.play_sound((0.25, 0.5, 1))
        harness.advance_clock(5)
        assert buzzer_changes == [(0, True), (0.25, False), (0.75, True), (1.75, False)]


def test_new_sound_replaces_current_sound(harness):
    harness.hardware.play_sound((5,))
    harness.hardware.play_sound((0.5,))
    assert harness.measure_seconds_until(lambda: not harness.board.is_buzzer_on) == 0.5
    harness.hardware.play_sound((5,))
    harness.hardware.play_sound(())
    assert not harness.board.is_buzzer_on


@pytest.mark.parametrize("unplugged", [False, True])
def test_idle_board_wakes_at_most_twice_per_second(harness, unplugged):
    if unplugged:
        harness.oled.unplug()
        harness.strip.unplug()
    harness.show_image(make_noise_image(1))
    harness.skip_time(0.3)
    harness.set_led_colours(make_piece_frame(1))
    harness.advance_clock(100)
    assert 100 <= harness.wakeup_count <= 200


def test_unthreaded_mode_starts_no_threads():
    initial_threads = set(threading.enumerate())
    with DeviceHarness() as harness:
        harness.show_image(make_noise_image(1))
        assert set(threading.enumerate()) <= initial_threads


def test_workers_drive_all_outputs_and_turn_them_off_on_close():
    initial_threads = set(threading.enumerate())
    with open_threaded_harness() as (board, hardware, wait_until):
        hardware.show_image(make_noise_image(1))
        hardware.set_led_colours(make_piece_frame(7))
        hardware.play_sound((0.001, 0.001, 60))
        wait_until(
            lambda: (
                board.oled.get_pixels() == make_noise_image(1).tobytes()
                and get_lit_leds(board.strip) == [7]
            )
        )
        wait_until(lambda: board.is_buzzer_on)
        hardware.close()
        wait_until(lambda: not board.oled.is_lit and board.strip.leds == BLANK_STRIP)
        assert not board.is_buzzer_on
    for thread in set(threading.enumerate()) - initial_threads:
        thread.join(20)
        assert not thread.is_alive()
    assert board.oled.open_handle_count == board.strip.open_handle_count == 0


def test_hung_oled_does_not_block_strip_or_close(monkeypatch):
    monkeypatch.setattr(worker, "CLOSE_TIMEOUT_SECONDS", 0.05)
    with open_threaded_harness() as (board, hardware, wait_until):
        hardware.show_image(make_noise_image(1))
        wait_until(lambda: board.oled.is_lit)
        board.oled.block_transfers()
        hardware.show_image(make_noise_image(2))
        hardware.set_led_colours(make_piece_frame(7))
        wait_until(lambda: get_lit_leds(board.strip) == [7])
        hardware.close()
        wait_until(lambda: board.strip.leds == BLANK_STRIP)
        assert board.oled.is_lit


def test_hung_strip_does_not_block_oled_or_close(monkeypatch):
    monkeypatch.setattr(worker, "CLOSE_TIMEOUT_SECONDS", 0.05)
    with open_threaded_harness() as (board, hardware, wait_until):
        board.strip.block_transfers()
        hardware.set_led_colours(make_piece_frame(7))
        hardware.show_image(make_noise_image(1))
        wait_until(lambda: board.oled.is_lit)
        hardware.close()
        wait_until(lambda: not board.oled.is_lit)


def test_close_with_failed_oled_blanks_strip(harness):
    harness.show_image(make_noise_image(1))
    harness.set_led_colours(make_piece_frame(1))
    harness.oled.unplug()
    harness.hardware.close()
    assert harness.strip.leds == BLANK_STRIP


def test_fast_dial_on_slow_bus_counts_all_clicks_and_updates_within_two_frames():
    with DeviceHarness(simulate_timing=True, i2c_hertz=100_000) as harness:
        debouncer = Debouncer(harness.config.dial, harness.hardware.read_levels(), harness.now)
        click_times = [harness.now + index / 30 for index in range(30)]
        last_click_time, click_count, frame_count = click_times[-1], 0, 0
        while click_times:
            harness.now = max(harness.now, click_times[0])
            while click_times and click_times[0] <= harness.now:
                click_times.pop(0)
                harness.board.turn_dial(1)
            while harness.posted_events:
                for turn in debouncer.feed_edge(harness.posted_events.pop(0)):
                    click_count += turn.clicks
                    harness.hardware.show_image(make_noise_image(click_count))
            harness.advance_clock()
            frame_count += 1
        assert (click_count, harness.oled.get_pixels()) == (30, make_noise_image(30).tobytes())
        assert frame_count < 15
        assert harness.now - last_click_time <= 2 * 0.094
