"""LED renderer: each side's feathers start at its end, and the middle shows the decider."""

from firmware_host.api import CelebrationLights
from firmware_host.api.render import (
    BACKGROUND_LEVEL,
    BLACK,
    FRAME_SECONDS,
    POSITION_COUNT,
    RGB,
    TEAM_COLOURS,
    Layers,
    count_intervals,
    get_next_interval_time,
    render_layers,
    scale_colour,
)
from firmware_host.games.tickle.views import FeatherLedView

LEDS_PER_SIDE = 15
MIDDLE_POSITIONS = range(LEDS_PER_SIDE, POSITION_COUNT - LEDS_PER_SIDE)
# The dimmest blue and orange on real LEDs.
EMPTY_SLOT_COLOURS: tuple[RGB, RGB] = ((0, 0, 74), (80, 67, 0))
SLIDE_SECONDS = 0.8
SPINNER_STEP_SECONDS = 0.1
SPINNER_COLOUR: RGB = scale_colour((255, 255, 255), BACKGROUND_LEVEL)


def _render_feathers(led_view: FeatherLedView, now: float) -> Layers:
    backdrop, pieces, next_change_at = [BLACK] * POSITION_COUNT, {}, None
    slide_progress = max(now - led_view.started_at, 0) / SLIDE_SECONDS
    for side, colour in enumerate(TEAM_COLOURS[:2]):
        for offset, feather in _map_leds_to_feathers(led_view.goal).items():
            backdrop[_get_led_position(side, offset)] = EMPTY_SLOT_COLOURS[side]
            if (
                side == led_view.scoring_side
                and feather == led_view.feather_counts[side] - 1
                and slide_progress < 1
            ):
                # Slide in from the middle.
                offset += round((LEDS_PER_SIDE - offset) * (1 - slide_progress))
                next_change_at = get_next_interval_time(now, FRAME_SECONDS)
            if feather < led_view.feather_counts[side]:
                pieces[_get_led_position(side, offset)] = colour
    if led_view.winner is not None:
        celebration = render_layers(CelebrationLights(led_view.winner, led_view.started_at), now)
        return celebration._replace(pieces=pieces)
    if led_view.decider is not None:
        for position in MIDDLE_POSITIONS:
            backdrop[position] = scale_colour(TEAM_COLOURS[led_view.decider], BACKGROUND_LEVEL)
    if led_view.is_throwing:
        spinner_index = count_intervals(now, SPINNER_STEP_SECONDS) % len(MIDDLE_POSITIONS)
        backdrop[MIDDLE_POSITIONS[spinner_index]] = SPINNER_COLOUR
        next_change_at = get_next_interval_time(now, SPINNER_STEP_SECONDS)
    return Layers(tuple(backdrop), pieces, next_change_at)


def _map_leds_to_feathers(goal: int) -> dict[int, int]:
    """Map each LED offset of a side to a feather index, with gaps if `goal` leaves room."""
    if goal > LEDS_PER_SIDE // 2:
        count = min(goal, LEDS_PER_SIDE)
        return {offset: (offset + 1) * goal // count - 1 for offset in range(count)}
    pitch = LEDS_PER_SIDE // goal
    return {feather * pitch + led: feather for feather in range(goal) for led in range(pitch - 1)}


def _get_led_position(side: int, offset: int) -> int:
    return POSITION_COUNT - 1 - offset if side else offset


LED_RENDERERS = (_render_feathers,)
