"""Fishbowl's views, and their renderers for the OLED and the strip."""

from typing import NamedTuple

from firmware_host.api import CelebrationLights
from firmware_host.api.render import (
    BLACK,
    BODY,
    BOLD_FONT,
    PLAIN_FONT,
    POSITION_COUNT,
    SMALL_EMOJI_SIZE,
    SMALL_FONT,
    TIMER_COLOUR,
    Canvas,
    Layers,
    draw_leading_icon,
    fit_text,
    get_earliest,
    load_emoji_mask,
    render_layers,
    render_pieces,
    render_timer_bar,
)
from firmware_host.rules.fishbowl import RoundMode

IDLE_BACKGROUND = (TIMER_COLOUR, *(BLACK,) * (POSITION_COUNT - 2), TIMER_COLOUR)


class RoundView(NamedTuple):
    """What the table needs to know before a run."""

    mode: RoundMode
    caption: str
    mode_name: str
    standings: str
    rule: str


class TermView(NamedTuple):
    text: str
    picture: str


class ScoreLedView(NamedTuple):
    pieces: tuple[tuple[int, int], ...]  # (team, position)
    turn: int | None
    timer_level: float | None = None
    is_late: bool = False
    celebration: CelebrationLights | None = None


def get_mode_icon(mode: RoundMode) -> str:
    return "fishbowl-word" if mode is RoundMode.ONE_WORD else mode.value


def _render_round(view: RoundView, canvas: Canvas) -> None:
    box = draw_leading_icon(canvas, get_mode_icon(view.mode), BODY.inset(top=1, bottom=9))
    name_box = box.inset(top=SMALL_FONT.height, bottom=SMALL_FONT.height)
    name = fit_text(view.mode_name, name_box.width, name_box.height, (BOLD_FONT, PLAIN_FONT))
    canvas.draw_text(view.caption, SMALL_FONT, box)
    canvas.draw_blocks([name], name_box)
    canvas.draw_text(view.standings, SMALL_FONT, box._replace(top=name_box.bottom))
    canvas.draw_text(view.rule, SMALL_FONT, BODY._replace(top=box.bottom + 1))


def _render_term(view: TermView, canvas: Canvas) -> None:
    box = BODY
    if picture := load_emoji_mask(view.picture, SMALL_EMOJI_SIZE):
        canvas.draw_mask(picture, 0, BODY.top + 1)
        box = BODY.inset(left=picture.width + 3)
    canvas.draw_blocks([fit_text(view.text, box.width, box.height)], box)


def _render_scores(view: ScoreLedView, now: float) -> Layers:
    pieces, until = render_pieces(dict(view.pieces), view.turn, now)
    if view.celebration:
        background, _pieces, celebration_until = render_layers(view.celebration, now)
        return Layers(background, pieces, get_earliest(until, celebration_until))
    if view.timer_level is None:
        return Layers(IDLE_BACKGROUND, pieces, until)
    return Layers(render_timer_bar(view.timer_level, is_late=view.is_late), pieces, until)


PICTURE_RENDERERS = (_render_round, _render_term)
LED_RENDERERS = (_render_scores,)
