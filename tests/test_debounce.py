import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.board.debounce import Debouncer, Edge
from firmware_host.board.gestures import Button, DialTurn, Press, Release
from firmware_host.config import DialConfig

RED, BLUE, ORANGE = Button.RED, Button.TEAM_1, Button.TEAM_2
CLOCKWISE = "abAB"


def build_toggle_edges(line, *times):
    """Return alternating edges at `times`. The first closes the contact."""
    return [Edge(line, index % 2 == 1, timestamp) for index, timestamp in enumerate(times)]


def build_dial_edges(letters, interval=0.01):
    """Return an edge per letter: lower case is falling, upper case is rising."""
    return [
        Edge(f"dial_{letter.lower()}", letter.isupper(), index * interval)
        for index, letter in enumerate(letters)
    ]


def debounce_edges(edges, levels=None, **dial_config):
    debouncer = Debouncer(DialConfig(**dial_config), levels or {}, 0)
    events = [
        event
        for edge in sorted(edges, key=lambda edge: edge.timestamp)
        for event in debouncer.feed_edge(edge)
    ]
    return events + debouncer.flush_settled(1e6)


def get_dial_clicks(edges, **options):
    return [turn.clicks for turn in debounce_edges(edges, **options)]


def test_press_is_confirmed_after_4_ms_with_edge_timestamp():
    debouncer = Debouncer(DialConfig(), {}, 0)
    assert debouncer.deadline is None
    assert debouncer.feed_edge(Edge(RED, False, 1)) == []
    assert debouncer.deadline == pytest.approx(1.004)
    assert debouncer.flush_settled(1.003) == []
    assert (debouncer.get_watermark(1.003), debouncer.held_buttons) == (1, set())
    assert debouncer.flush_settled(debouncer.deadline) == [Press(RED, 1)]
    assert debouncer.deadline is None
    assert (debouncer.get_watermark(2), debouncer.held_buttons) == (2, {RED})


def test_release_within_debounce_window_does_not_drop_next_press():
    events = debounce_edges(build_toggle_edges(RED, 1, 1.006, 1.506, 1.6))
    assert events == [Press(RED, 1), Release(RED, 1.006), Press(RED, 1.506), Release(RED, 1.6)]


@pytest.mark.parametrize("seed", range(10))
def test_100_bouncing_presses_yield_100_presses(seed):
    rng = random.Random(seed)
    starts = [second + end for second in range(100) for end in (0, 0.1)]
    times = []
    for start in starts:
        bounce_delays = sorted(rng.uniform(0, 0.01) for _ in range(rng.choice((4, 6, 8, 10))))
        times += [start, *(start + delay for delay in bounce_delays)]
    events = debounce_edges(build_toggle_edges(RED, *times))
    assert [type(event) for event in events] == [Press, Release] * 100
    assert [event.timestamp for event in events[::2]] == starts[::2]
    assert [event.timestamp for event in events[1::2]] == starts[1::2]


def test_spike_is_ignored_even_during_another_press():
    assert debounce_edges(build_toggle_edges(BLUE, 1, 1.0002)) == []
    edges = build_toggle_edges(RED, 1, 2) + build_toggle_edges(BLUE, 1.0001, 1.0003, 1.5, 1.5002)
    assert debounce_edges(edges) == [Press(RED, 1), Release(RED, 2)]


def test_spike_does_not_release_held_button():
    edges = build_toggle_edges(RED, 1, 1.5, 1.5002, 3)
    assert debounce_edges(edges) == [Press(RED, 1), Release(RED, 3)]


@pytest.mark.parametrize("seconds", [0.1, 2])
def test_press_duration_is_preserved(seconds):
    edges = build_toggle_edges(RED, 1, 1 + seconds)
    assert debounce_edges(edges) == [Press(RED, 1), Release(RED, 1 + seconds)]


def test_earlier_press_is_emitted_first_despite_longer_bounce():
    edges = build_toggle_edges(BLUE, 1, 1.002, 1.005, 1.007, 1.009)
    edges += build_toggle_edges(ORANGE, 1.001)
    assert debounce_edges(edges) == [Press(BLUE, 1), Press(ORANGE, 1.001)]


def test_continuous_chatter_does_not_block_other_buttons():
    edges = build_toggle_edges(BLUE, *(1 + index / 1000 for index in range(100)))
    edges += build_toggle_edges(RED, 1.0105)
    debouncer = Debouncer(DialConfig(), {}, 0)
    events = [
        event
        for edge in sorted(edges, key=lambda edge: edge.timestamp)
        for event in debouncer.feed_edge(edge)
    ]
    assert events == [Press(RED, 1.0105)]
    assert debouncer.get_watermark(1.1) > 1.05


def test_button_down_at_boot_is_held_without_press_event():
    assert Debouncer(DialConfig(), {"red": False, "dial_a": False}, 0).held_buttons == {RED}
    events = debounce_edges(
        [*build_toggle_edges(BLUE, 1), Edge(RED, True, 2)], levels={"red": False}
    )
    assert events == [Press(BLUE, 1), Release(RED, 2)]


def test_click_is_emitted_on_last_edge():
    debouncer = Debouncer(DialConfig(), {}, 0)
    events_per_edge = [debouncer.feed_edge(edge) for edge in build_dial_edges(CLOCKWISE, 1)]
    assert events_per_edge == [[], [], [], [DialTurn(1, 3)]]


def test_dial_direction_and_reverse_option():
    assert get_dial_clicks(build_dial_edges("abAB" + "baBA")) == [1, -1]
    assert get_dial_clicks(build_dial_edges("abAB"), reverse=True) == [-1]


def test_chatter_on_line_a_yields_one_click():
    assert get_dial_clicks(build_dial_edges("aAaAa" + "b" + "AaA" + "B", 0.0002)) == [1]


def test_reversed_half_click_yields_no_event():
    assert get_dial_clicks(build_dial_edges("abBA")) == []
    assert get_dial_clicks(build_dial_edges("abAaBA")) == []


@pytest.mark.parametrize("edges_per_click", [4, 2])
@pytest.mark.parametrize("missing_index", range(4, 8))
def test_missing_edge_never_reverses_direction(missing_index, edges_per_click):
    edges = build_dial_edges(CLOCKWISE * 4)
    del edges[missing_index]
    clicks = get_dial_clicks(edges, edges_per_click=edges_per_click)
    assert clicks == [1] * (12 // edges_per_click)


def test_two_edge_encoder_starting_low_counts_all_clicks():
    low_levels = {"dial_a": False, "dial_b": False}
    edges = build_dial_edges("ABab" * 5)
    assert get_dial_clicks(edges, levels=low_levels, edges_per_click=2) == [1] * 10


def test_dial_between_detents_at_boot_resynchronizes():
    edges = build_dial_edges("A" + "abAB" + "baBA")
    assert get_dial_clicks(edges, levels={"dial_a": False}) == [1, -1]


def test_one_edge_encoder_distinguishes_chatter_from_reversal():
    assert get_dial_clicks(build_dial_edges("aAaAa", 0.0005), edges_per_click=1) == [1]
    assert get_dial_clicks(build_dial_edges("abBA", 0.1), edges_per_click=1) == [1, 1, -1, -1]
    assert sum(get_dial_clicks(build_dial_edges("aA", 0.0002), edges_per_click=1)) == 0


def test_reconfigure_dial_applies_immediately():
    debouncer = Debouncer(DialConfig(), {}, 0)
    debouncer.reconfigure_dial(DialConfig(edges_per_click=2, reverse=True))
    assert [
        event.clicks for edge in build_dial_edges(CLOCKWISE) for event in debouncer.feed_edge(edge)
    ] == [-1, -1]


@given(
    st.lists(st.tuples(st.sampled_from([RED, BLUE, "dial_a", "dial_b"]), st.integers(0, 15))),
    st.sampled_from([4, 2, 1]),
)
def test_delayed_processing_yields_same_events_and_respects_watermark(steps, edges_per_click):
    now, levels, edges = 0, {}, []
    for line, milliseconds in steps:
        now += milliseconds / 1000
        levels[line] = not levels.get(line, True)
        edges.append(Edge(line, levels[line], now))

    debouncer = Debouncer(DialConfig(edges_per_click), {}, 0)
    on_time_events, watermark = [], 0

    def collect_events(events, now):
        nonlocal watermark
        assert all(event.timestamp >= watermark for event in events)
        on_time_events.extend(events)
        watermark = max(watermark, debouncer.get_watermark(now))

    for edge in [*edges, None]:
        while (deadline := debouncer.deadline) is not None and (
            edge is None or deadline <= edge.timestamp
        ):
            collect_events(debouncer.flush_settled(deadline), deadline)
        if edge:
            collect_events(debouncer.feed_edge(edge), edge.timestamp)

    delayed_events = debounce_edges(edges, edges_per_click=edges_per_click)
    for event_type in (DialTurn, Press | Release):
        filtered = [event for event in on_time_events if isinstance(event, event_type)]
        assert filtered == [event for event in delayed_events if isinstance(event, event_type)]
        assert filtered == sorted(filtered, key=lambda event: event.timestamp)
    assert debouncer.held_buttons == {line for line in (RED, BLUE) if not levels.get(line, True)}
