"""LED renderers of Lost Statues: one segment per seat, with one LED lit per card held."""

from firmware_host.api import CelebrationLights
from firmware_host.api.render import (
    BLACK,
    BLINK_INTERVAL_SECONDS,
    FAINT_GREY,
    POSITION_COUNT,
    RGB,
    TEAM_COLOURS,
    Layers,
    get_blink_count,
    get_next_interval_time,
    render_layers,
    scale_colour,
)
from firmware_host.games.statues.views import HandSizeLedView

SEAT_COLOURS: tuple[RGB, ...] = (*TEAM_COLOURS, (0, 255, 150), (255, 235, 0))
WHITE_TEAM_INDEX = TEAM_COLOURS.index((255, 255, 255))
INACTIVE_BRIGHTNESS = 0.62


def get_seat_positions(seat: int, seat_count: int) -> range:
    """Return the LED positions of `seat`. Segments are equally long; spare LEDs form the gaps."""
    length = (POSITION_COUNT - 1) // seat_count
    start = seat * (POSITION_COUNT - length) // (seat_count - 1)
    return range(start, start + length)


def _render_hand_sizes(led_view: HandSizeLedView, now: float) -> Layers:
    if led_view.winners:
        return _render_celebration(led_view, now)
    backdrop, next_change_at = [BLACK] * POSITION_COUNT, None
    pieces: dict[int, RGB] = {}
    for seat, count in enumerate(led_view.counts):
        positions, colour = get_seat_positions(seat, len(led_view.counts)), SEAT_COLOURS[seat]
        backdrop[positions[-1]] = FAINT_GREY  # marks the end of the segment
        if count > len(positions):  # blink the last LED if the hand exceeds the segment
            count = len(positions) - get_blink_count(now) % 2
            next_change_at = get_next_interval_time(now, BLINK_INTERVAL_SECONDS)
        pieces |= dict.fromkeys(
            positions[:count],
            scale_colour(colour, 1 if seat == led_view.turn else INACTIVE_BRIGHTNESS),
        )
    return Layers(tuple(backdrop), pieces, next_change_at)


def _render_celebration(led_view: HandSizeLedView, now: float) -> Layers:
    """Render the shared celebration in white and tint it, as it supports only four colours."""
    white_frame, _, next_change_at = render_layers(
        CelebrationLights(WHITE_TEAM_INDEX, led_view.won_at), now
    )
    colours = [SEAT_COLOURS[seat] for seat in led_view.winners]
    tinted = (
        scale_colour(colours[position * len(colours) // POSITION_COUNT], level / 255)
        for position, (level, _, _) in enumerate(white_frame)
    )
    return Layers(tuple(tinted), next_change_at=next_change_at)


LED_RENDERERS = (_render_hand_sizes,)
