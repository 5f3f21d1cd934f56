"""Render Activity on the LED strip: dim spaces, then the timer, then bright pieces."""

from functools import lru_cache

from firmware_host.api import CelebrationLights
from firmware_host.api.render import (
    FAINT_GREY,
    FRAME_SECONDS,
    POSITION_COUNT,
    RGB,
    TIMER_COLOUR,
    Layers,
    count_intervals,
    get_earliest,
    get_next_interval_time,
    render_layers,
    render_pieces,
    render_timer_bar,
)
from firmware_host.games.activity.views import TimerBar, TrackLedView
from firmware_host.rules.activity import Space, Team, Track, space_at

# At this brightness an LED shows only simple mixes: each channel is off or near its FAINT_GREY
# level.
SPACE_COLOURS: dict[Space, RGB] = {
    Space.START: (0, 80, 0),
    Space.RED: (74, 0, 0),
    Space.RED_OPEN: (80, 67, 0),
    Space.GREY_DRAW: (0, 67, 0),
    Space.GREY_EXPLAIN: (0, 0, 80),
    Space.GREY_MIME: (67, 0, 80),
    Space.GREY_OPEN: FAINT_GREY,
    Space.FINISH: (0, 80, 0),
}
SWEEP_SECONDS = 1.0
SWEEP_LENGTH = 16
FILL_SECONDS = 0.35
STEP_SECONDS = 0.35


def _render_track(led_view: TrackLedView, now: float) -> Layers:
    positions, moving_until = _compute_positions(led_view, now)
    advances = led_view.moves.advances if led_view.moves and moving_until is not None else ()
    movers = [shift.team for shift in advances]
    pieces, pieces_until = render_pieces(positions, led_view.turn, now, movers)
    if led_view.winner is not None:
        background, _, until = render_layers(
            CelebrationLights(led_view.winner, led_view.won_at), now
        )
    else:
        background, until = _render_background(led_view, now)
    return Layers(background, pieces, get_earliest(until, moving_until, pieces_until))


def _render_background(led_view: TrackLedView, now: float) -> tuple[tuple[RGB, ...], float | None]:
    """Return the background colours and the time of their next change.

    They show the spaces or the timer. Neither uses a team's colour, which would look like a piece.
    """
    if timer_bar := led_view.timer_bar:
        level, until = _compute_fill_level(timer_bar, now)
        # The spaces are hidden, because they are nearly as bright as the timer.
        return render_timer_bar(level, is_late=timer_bar.is_late), until
    colours = _get_space_colours(led_view.track)
    if led_view.turn_started_at is None or now - led_view.turn_started_at >= SWEEP_SECONDS:
        return colours, None
    progress = (now - led_view.turn_started_at) / SWEEP_SECONDS
    head = int(progress * (POSITION_COUNT + SWEEP_LENGTH))
    swept_colours = tuple(
        TIMER_COLOUR if head - SWEEP_LENGTH <= position < head else colour
        for position, colour in enumerate(colours)
    )
    return swept_colours, get_next_interval_time(now, FRAME_SECONDS)


def _compute_fill_level(timer_bar: TimerBar, now: float) -> tuple[float, float | None]:
    progress = max(now - timer_bar.started_at, 0) / FILL_SECONDS
    if timer_bar.initial_level is None or progress >= 1:
        return timer_bar.level, None
    level = timer_bar.initial_level + (timer_bar.level - timer_bar.initial_level) * progress
    return level, get_next_interval_time(now, FRAME_SECONDS)


def _compute_positions(led_view: TrackLedView, now: float) -> tuple[dict[Team, int], float | None]:
    """Return each piece's displayed position and the time of the next change.

    Scoring pieces advance together, then hit pieces move back.
    """
    positions = dict(led_view.pieces)
    if not (moves := led_view.moves) or not moves.advances:
        return positions, None
    step_count = count_intervals(now - moves.started_at, STEP_SECONDS) + 1
    if step_count > max(shift.target - shift.origin for shift in moves.advances):
        return positions, None
    for team, origin, target in moves.advances:
        positions[team] = min(origin + max(step_count, 0), target)
    for team, origin, _target in moves.hits:
        positions[team] = origin
    return positions, get_next_interval_time(now, STEP_SECONDS, moves.started_at)


@lru_cache(maxsize=2)
def _get_space_colours(track: Track) -> tuple[RGB, ...]:
    return tuple(SPACE_COLOURS[space_at(track, position)] for position in range(POSITION_COUNT))


LED_RENDERERS = (_render_track,)
