"""Drawing on the OLED and the LED strip, for a game that has views of its own."""

lazy from firmware_host.board.track import POSITION_COUNT
lazy from firmware_host.engine.views import RGB
lazy from firmware_host.render.canvas import (
    BODY,
    FONTS_LARGEST_FIRST,
    WIDTH,
    Box,
    Canvas,
    TextBlock,
    fit_text,
    wrap_text,
)
lazy from firmware_host.render.emoji import LARGE_SIZE as LARGE_EMOJI_SIZE
lazy from firmware_host.render.emoji import SMALL_SIZE as SMALL_EMOJI_SIZE
lazy from firmware_host.render.emoji import get_picture_url as get_emoji_url
lazy from firmware_host.render.emoji import load_mask as load_emoji_mask
lazy from firmware_host.render.fonts import BOLD_FONT, LARGE_FONT, PLAIN_FONT, SMALL_FONT
lazy from firmware_host.render.icons import load_icon
lazy from firmware_host.render.palette import (
    BACKGROUND_LEVEL,
    BLACK,
    FAINT_GREY,
    TEAM_COLOURS,
    scale_colour,
)
lazy from firmware_host.render.pictures import (
    ICON_SIZE,
    draw_large_number,
    draw_leading_icon,
)
lazy from firmware_host.render.pieces import (
    TIMER_COLOUR,
    format_team_standings,
    render_pieces,
    render_timer_bar,
)
lazy from firmware_host.render.strip import (
    BLINK_INTERVAL_SECONDS,
    FRAME_SECONDS,
    Layers,
    count_intervals,
    get_blink_count,
    get_earliest,
    get_next_interval_time,
    render_layers,
)

__all__ = [
    "BACKGROUND_LEVEL",
    "BLACK",
    "BLINK_INTERVAL_SECONDS",
    "BODY",
    "BOLD_FONT",
    "FAINT_GREY",
    "FONTS_LARGEST_FIRST",
    "FRAME_SECONDS",
    "ICON_SIZE",
    "LARGE_EMOJI_SIZE",
    "LARGE_FONT",
    "PLAIN_FONT",
    "POSITION_COUNT",
    "RGB",
    "SMALL_EMOJI_SIZE",
    "SMALL_FONT",
    "TEAM_COLOURS",
    "TIMER_COLOUR",
    "WIDTH",
    "Box",
    "Canvas",
    "Layers",
    "TextBlock",
    "count_intervals",
    "draw_large_number",
    "draw_leading_icon",
    "fit_text",
    "format_team_standings",
    "get_blink_count",
    "get_earliest",
    "get_emoji_url",
    "get_next_interval_time",
    "load_emoji_mask",
    "load_icon",
    "render_layers",
    "render_pieces",
    "render_timer_bar",
    "scale_colour",
    "wrap_text",
]
