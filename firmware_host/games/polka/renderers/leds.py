"""LED renderers of Red Polka Dots: two LEDs for the stages, then three for each rung."""

import math

from firmware_host.api.render import (
    BACKGROUND_LEVEL,
    BLACK,
    BLINK_INTERVAL_SECONDS,
    FAINT_GREY,
    POSITION_COUNT,
    RGB,
    TEAM_COLOURS,
    Layers,
    count_intervals,
    get_blink_count,
    get_next_interval_time,
    scale_colour,
)
from firmware_host.games.polka.views import (
    ConsentLedView,
    FinaleLedView,
    LadderLedView,
    TimerLedView,
)
from firmware_host.rules.polka import Colour
from firmware_host.rules.polka.game import MAX_STAGE

CELEBRATION_SECONDS = 12.0
COLOURS = {Colour.BLUE: TEAM_COLOURS[0], Colour.PINK: TEAM_COLOURS[3]}
RED: RGB = (255, 0, 0)
RUNG_PITCH = 4
DOT_PITCH = 4
DOT_STEP_SECONDS = 0.35


def get_rung_positions(rung: int) -> range:
    gap_position = MAX_STAGE + (rung - 1) * RUNG_PITCH
    return range(gap_position + 1, gap_position + RUNG_PITCH)


def _render_ladder(led_view: LadderLedView, now: float) -> Layers:
    """Light completed stages and rungs fully, and blink the next one in the player's colour."""
    player, colour = led_view.player, COLOURS[led_view.player.colour]
    segments = [
        (range(position, position + 1), player.stage > position, RED)
        for position in range(MAX_STAGE)
    ]
    segments += [
        (get_rung_positions(rung_index + 1), rung_index + 1 in player.rungs, colour)
        for rung_index in range(led_view.rung_count)
    ]
    pieces = {
        position: segment_colour
        for positions, is_complete, segment_colour in segments
        if is_complete
        for position in positions
    }
    open_segments = [positions for positions, is_complete, _ in segments if not is_complete]
    backdrop = [BLACK] * POSITION_COUNT
    for positions in open_segments:
        blink_colour = (
            scale_colour(colour, BACKGROUND_LEVEL) if get_blink_count(now) % 2 else FAINT_GREY
        )
        for position in positions:
            backdrop[position] = blink_colour if positions is open_segments[0] else FAINT_GREY
    return Layers(
        tuple(backdrop),
        pieces,
        get_next_interval_time(now, BLINK_INTERVAL_SECONDS) if open_segments else None,
    )


def _render_consent(led_view: ConsentLedView, now: float) -> Layers:
    """Give each player half of the strip, which brightens when they agree.

    Nothing blinks, to avoid time pressure.
    """
    backdrop, pieces, half_length = [BLACK] * POSITION_COUNT, {}, POSITION_COUNT // 2
    for side, (colour, agreed) in enumerate(zip(led_view.colours, led_view.agreed, strict=True)):
        for position in range(side * half_length + 1, (side + 1) * half_length - 1):
            backdrop[position] = scale_colour(COLOURS[colour], 0.25)
            if agreed:
                pieces[position] = COLOURS[colour]
    return Layers(tuple(backdrop), pieces)


def _render_timer(led_view: TimerLedView, now: float) -> Layers:
    lit_positions = range(math.ceil(led_view.level * POSITION_COUNT))
    stripes = {
        position: scale_colour(COLOURS[led_view.colours[position // 2 % 2]], 0.7)
        for position in lit_positions
    }
    return Layers((BLACK,) * POSITION_COUNT, stripes)


def _render_finale(led_view: FinaleLedView, now: float) -> Layers:
    """Scroll red dots over the winner's colour, and stop when the celebration ends."""
    elapsed_seconds = min(now - led_view.started_at, CELEBRATION_SECONDS)
    dots = range(
        count_intervals(elapsed_seconds, DOT_STEP_SECONDS) % DOT_PITCH, POSITION_COUNT, DOT_PITCH
    )
    next_change_at = (
        get_next_interval_time(now, DOT_STEP_SECONDS, led_view.started_at)
        if elapsed_seconds < CELEBRATION_SECONDS
        else None
    )
    backdrop = (scale_colour(COLOURS[led_view.colour], BACKGROUND_LEVEL),) * POSITION_COUNT
    return Layers(backdrop, dict.fromkeys(dots, RED), next_change_at)


LED_RENDERERS = (_render_ladder, _render_consent, _render_timer, _render_finale)
