"""Render Activity on the OLED."""

from PIL import Image

from firmware_host.api.cards import Card, Term
from firmware_host.api.render import (
    BODY,
    BOLD_FONT,
    FONTS_LARGEST_FIRST,
    ICON_SIZE,
    LARGE_EMOJI_SIZE,
    LARGE_FONT,
    PLAIN_FONT,
    SMALL_EMOJI_SIZE,
    SMALL_FONT,
    WIDTH,
    Box,
    Canvas,
    TextBlock,
    draw_large_number,
    draw_leading_icon,
    fit_text,
    load_emoji_mask,
    wrap_text,
)
from firmware_host.games.activity.views import (
    BriefingView,
    ClockView,
    GreyCardView,
    ModeRowView,
    SecretTermView,
    TurnResultView,
)
from firmware_host.rules.activity import Mode

ABOVE_FOULS_BOX = BODY.inset(top=1, bottom=9)
FOULS_BOX = BODY.inset(top=34)
ABOVE_HINT_BOX = Box(0, 0, WIDTH, BODY.bottom)
SPLIT_GAP = 2
MODE_PITCH = 40


def _render_briefing(briefing: BriefingView, canvas: Canvas) -> None:
    box = draw_leading_icon(canvas, briefing.mode or "card", ABOVE_FOULS_BOX)
    canvas.draw_captioned(briefing.headline, briefing.detail, box)
    canvas.draw_text(briefing.foul_rules, SMALL_FONT, FOULS_BOX)


def _render_clock(clock: ClockView, canvas: Canvas) -> None:
    draw_leading_icon(canvas, clock.mode or "card", ABOVE_FOULS_BOX)
    draw_large_number(canvas, clock.seconds, right=87 if clock.seconds < 100 else 99)
    if clock.gain_label:
        badge = Box(WIDTH - 25, 22, 25, 17)
        canvas.draw_rounded_box(badge)
        canvas.draw_text(clock.gain_label, LARGE_FONT, badge.inset(top=1), ink=0)
    canvas.draw_text(clock.foul_rules, SMALL_FONT, FOULS_BOX)


def _render_secret_term(view: SecretTermView, canvas: Canvas) -> None:
    term = view.term
    if view.is_lexicon_open:
        canvas.draw_captioned(term.text, term.definition, BODY, (BOLD_FONT, PLAIN_FONT, SMALL_FONT))
    elif picture := load_emoji_mask(term.picture, LARGE_EMOJI_SIZE):
        _render_picture_card(term, picture, canvas)
    elif halves := _layout_split_term(term):
        upper, lower = halves
        top = BODY.top + (BODY.height - upper.height - SPLIT_GAP - lower.height) // 2
        canvas.draw_blocks([upper], Box(0, top, WIDTH, upper.height))
        canvas.draw_dotted_line(18, WIDTH - 18, top + upper.height)
        canvas.draw_blocks([lower], Box(0, top + upper.height + SPLIT_GAP, WIDTH, lower.height))
    else:
        canvas.draw_blocks([fit_text(_format_split_term(term), WIDTH, BODY.height)], BODY)


def _render_picture_card(term: Term, picture: Image.Image, canvas: Canvas) -> None:
    """Draw over the heading: the picture needs the height, and a child needs the mode icon."""
    canvas.fill_box(ABOVE_HINT_BOX, ink=0)
    canvas.draw_mask(picture, 0, 0)
    side_box = ABOVE_HINT_BOX.inset(left=picture.width + 3)
    canvas.draw_icon(term.mode or "card", side_box.left + (side_box.width - ICON_SIZE) // 2, 0)
    text_box = side_box.inset(top=ICON_SIZE + 1)
    canvas.draw_blocks(
        [fit_text(term.text, text_box.width, text_box.height, (BOLD_FONT, PLAIN_FONT, SMALL_FONT))],
        text_box,
    )


def _render_picture_row(card: Card, pictures: list[Image.Image], canvas: Canvas) -> None:
    canvas.fill_box(ABOVE_HINT_BOX, ink=0)
    for index, (term, picture) in enumerate(zip(card, pictures, strict=True)):
        left = index * (WIDTH - picture.width) // 2
        canvas.draw_mask(picture, left, 0)
        canvas.draw_icon(f"small-{term.mode}", left + (picture.width - 9) // 2, picture.height + 3)


def _render_grey_card(view: GreyCardView, canvas: Canvas) -> None:
    """Draw the card's three terms, using the full panel height if they are long."""
    pictures = [
        mask for term in view.card if (mask := load_emoji_mask(term.picture, SMALL_EMOJI_SIZE))
    ]
    if len(pictures) == len(view.card):
        _render_picture_row(view.card, pictures, canvas)
        return
    rows = [
        fit_text(_format_split_term(term), WIDTH - 12, PLAIN_FONT.height, (PLAIN_FONT, SMALL_FONT))
        for term in view.card
    ]
    area = BODY
    if not all(row.is_complete for row in rows):
        rows = [
            fit_text(_format_split_term(term), WIDTH - 12, 16, (PLAIN_FONT, SMALL_FONT))
            for term in view.card
        ]
        area = ABOVE_HINT_BOX
        canvas.fill_box(area, ink=0)
    height = area.height // len(rows)
    for index, (term, row) in enumerate(zip(view.card, rows, strict=True)):
        box = Box(12, area.top + index * height, WIDTH - 12, height)
        canvas.draw_icon(f"small-{term.mode}", 0, box.top + (height - 9) // 2)
        canvas.draw_blocks([row], box, "left")


def _render_result(view: TurnResultView, canvas: Canvas) -> None:
    """Draw the result. A very long term replaces the reason, which pages still show."""
    picture = load_emoji_mask(view.picture, SMALL_EMOJI_SIZE)
    if picture and _try_render_with_picture(picture, view, canvas):
        return
    detail, reason = (
        fit_text(text, WIDTH, 3 * SMALL_FONT.height, (SMALL_FONT,))
        for text in (view.detail, view.reason)
    )
    free_height = BODY.height - detail.height - reason.height
    term = fit_text(view.headline, WIDTH, free_height, FONTS_LARGEST_FIRST[1:])
    if term.is_complete and term.height <= free_height:
        canvas.draw_blocks([block for block in (term, reason, detail) if block.lines], BODY)
    else:
        canvas.draw_captioned(view.headline, view.detail, BODY)


def _try_render_with_picture(picture: Image.Image, view: TurnResultView, canvas: Canvas) -> bool:
    """Draw `view` beside `picture`; if the text does not fit, draw nothing and return False."""
    box = BODY.inset(left=picture.width + 3)
    detail = fit_text(view.detail, box.width, 3 * SMALL_FONT.height, (SMALL_FONT,))
    term = fit_text(view.headline, box.width, box.height - detail.height, FONTS_LARGEST_FIRST[1:])
    if not (detail.is_complete and term.has_unbroken_words(view.headline)):
        return False
    canvas.draw_mask(picture, 0, BODY.top + 1)
    canvas.draw_blocks([block for block in (term, detail) if block.lines], box)
    return True


def _render_mode_row(row: ModeRowView, canvas: Canvas) -> None:
    for index, mode in enumerate(Mode, start=-1):
        canvas.draw_icon(mode, (WIDTH - ICON_SIZE) // 2 + index * MODE_PITCH, BODY.top + 1)
    text_box = BODY.inset(top=ICON_SIZE + 2)
    canvas.draw_blocks(
        [fit_text(row.caption, text_box.width, text_box.height, (PLAIN_FONT, SMALL_FONT))], text_box
    )


def _layout_split_term(term: Term) -> tuple[TextBlock, TextBlock] | None:
    """Return the two parts of `term` as stacked blocks, in the largest font that breaks no word."""
    if term.split is None:
        return None
    first, second = term.text[: term.split], term.text[term.split :]
    if first[-1:].isalpha() and second[:1].isalpha():
        first += "-"
    for font in FONTS_LARGEST_FIRST[:-1]:
        upper, lower = (TextBlock(font, wrap_text(part, font, WIDTH)) for part in (first, second))
        fits = upper.height + SPLIT_GAP + lower.height <= BODY.height
        if fits and upper.has_unbroken_words(first) and lower.has_unbroken_words(second):
            return upper, lower
    return None


def _format_split_term(term: Term) -> str:
    if term.split is None:
        return term.text
    first, second = term.text[: term.split], term.text[term.split :]
    return f"{first}/ {second}" if first.endswith(" ") else f"{first}/{second}"


PICTURE_RENDERERS = (
    _render_briefing,
    _render_clock,
    _render_secret_term,
    _render_grey_card,
    _render_result,
    _render_mode_row,
)
