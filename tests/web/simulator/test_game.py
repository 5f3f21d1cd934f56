"""Games in Chromium, on `partyboard sim` with a fresh state directory."""

from playwright.sync_api import expect

from firmware_host.rules.track import FINISH
from tests.web.simulator.canvas_readers import get_lit_positions, read_oled_pixels
from tests.web.simulator.harness import wait_until
from tests.web.simulator.process import Players, Simulator

BLUE, ORANGE = 0, 1

# For each turn: the guessing team, and the resulting positions. Blue presents first.
TURNS = [
    (BLUE, [2, 0]),
    (ORANGE, [1, 2]),  # a hit
    (BLUE, [3, 2]),
    (ORANGE, [3, 4]),
    (BLUE, [5, 4]),
    (BLUE, [7, 5]),  # an open round, won by the other team
    (BLUE, [9, 5]),
    (ORANGE, [9, 7]),
    (BLUE, [12, 7]),  # an open round, won by the presenting team
    (ORANGE, [12, 9]),
    (BLUE, [14, 9]),
    (BLUE, [16, 10]),
    (BLUE, [19, 10]),
    (ORANGE, [19, 12]),
    (BLUE, [21, 12]),
    (ORANGE, [21, 14]),
    (BLUE, [23, 14]),
    (BLUE, [25, 15]),
    (BLUE, [28, 15]),
    (ORANGE, [28, 17]),
    (BLUE, [30, 17]),
    (ORANGE, [30, 19]),
    (BLUE, [FINISH, 19]),
]


def test_full_game_survives_reload_and_power_cut(page_opener, tmp_path):
    simulator = Simulator(tmp_path)
    with simulator.run_server("--seed=1") as url:
        page = page_opener(url)
        players = Players(page)
        players.set_up_game()
        positions = [0, 0]
        for turn, (guesser, next_positions) in enumerate(TURNS[:-1]):
            players.play_turn(positions[turn % 2], guesser)
            positions = next_positions
            if turn == 5:
                page.reload()
                players = Players(page)
                wait_until(lambda: get_lit_positions(page), set(positions))
            if turn == 11:
                wait_until(simulator.get_score, (positions, None))
                cycle_power(page)
                players.wait_for_first_frame()
                wait_until(lambda: get_lit_positions(page), set(positions))
            players.press_red()

        wait_until(simulator.get_score, (positions, None))
        players.play_turn(positions[BLUE], BLUE)
        wait_until(simulator.get_score, (TURNS[-1][1], BLUE))


def cycle_power(page):
    power = page.get_by_role("switch", name="Power")
    power.click()
    expect(page.get_by_role("status")).to_contain_text("The power is off")
    assert not any(read_oled_pixels(page))
    assert get_lit_positions(page) == set()
    power.click()
