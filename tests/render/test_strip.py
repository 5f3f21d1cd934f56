from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.engine.views import Cue, Flash, Heading, OledView, View
from firmware_host.games.activity.renderers.leds import SPACE_COLOURS
from firmware_host.games.activity.views import TimerBar, TrackLedView
from firmware_host.render.palette import TEAM_COLOURS
from firmware_host.render.strip import render_strip
from firmware_host.rules.activity import DEFAULT_TRACK, TRACK_SPACES

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
COLOUR_BLINDNESS = {
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def to_linear_rgb(colour):
    return [(channel / 255) ** 2.2 for channel in colour]


def compute_weighted_sum(weights, colour):
    return sum(
        weight * channel for weight, channel in zip(weights, to_linear_rgb(colour), strict=True)
    )


def compute_luminance(colour):
    return compute_weighted_sum((0.2126, 0.7152, 0.0722), colour)


@given(
    positions=st.lists(st.integers(0, 33), min_size=4, max_size=4),
    turn=st.integers(0, 3),
    timer_bar=st.none()
    | st.builds(TimerBar, st.floats(0, 1), st.none() | st.floats(0, 1), st.floats(0, 3)),
    winner=st.none() | st.integers(0, 3),
    cue=st.sampled_from([Cue.CLICK, Cue.NO, Cue.PEEK]),
    oled_failed=st.booleans(),
    now=st.floats(0, 0.2) | st.floats(0, 3),
)
def test_pieces_are_always_brightest(positions, turn, timer_bar, winner, cue, oled_failed, now):
    pieces = tuple(enumerate(positions))
    led_view = TrackLedView(DEFAULT_TRACK, pieces, turn, 0.0, timer_bar, None, winner)
    view = View(OledView(Heading(""), None, ""), led_view, Flash(cue, 0.0), oled_failed=oled_failed)
    colours = render_strip(view, now).colours
    others = [colour for index, colour in enumerate(colours) if index not in positions]
    for measure in (compute_luminance, max):
        assert min(measure(colours[index]) for index in positions) > max(map(measure, others))


def test_each_space_type_has_distinct_encoded_colour(board):
    board.start_game()
    leds = board.hardware.strip.leds
    colours_by_space = {
        space: {leds[index + 1] for index in range(32) if DEFAULT_TRACK[index] is space}
        for space in TRACK_SPACES
    }
    assert all(len(colours) == 1 for colours in colours_by_space.values())
    assert len(set.union(*colours_by_space.values()) - {(0, 0, 0)}) == len(TRACK_SPACES)
    assert set(TRACK_SPACES) < set(SPACE_COLOURS)


@pytest.mark.parametrize("kind", COLOUR_BLINDNESS)
def test_team_colours_are_distinct_under_colour_blindness(kind):
    def simulate_colour(colour):
        return [
            255 * max(compute_weighted_sum(row, colour), 0) ** (1 / 2.2)
            for row in COLOUR_BLINDNESS[kind]
        ]

    for first, second in combinations(map(simulate_colour, TEAM_COLOURS), 2):
        assert sum((a - b) ** 2 for a, b in zip(first, second, strict=True)) ** 0.5 > 60
