"""OLED renderers of Red Polka Dots. In monochrome, pink cards are solid and blue ones hollow."""

from firmware_host.api.render import (
    BODY,
    BOLD_FONT,
    ICON_SIZE,
    PLAIN_FONT,
    SMALL_FONT,
    WIDTH,
    Box,
    Canvas,
    draw_large_number,
    fit_text,
)
from firmware_host.games.polka import views
from firmware_host.rules.polka import DOT, Card, Colour, Player
from firmware_host.rules.polka.game import MAX_STAGE

_COUNTDOWN_RIGHT = 46  # leaves room for two large digits
CARD_BOX = Box(0, 14, 11, 15)
CARD_PITCH = 13
DOTS_LEFT = 92
MOVE_BOX = Box(6, 33, WIDTH - 12, 13)
BUTTON_BOX = Box(0, 41, 46, 13)
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568", 7: "0234568"}
"""The indices of the lit cells in a 3x3 grid, by die result."""


def _draw_hand(hand: views.OpenHandView, canvas: Canvas) -> None:
    player, pending_marks = hand.player, list(hand.marked_cards)
    card_positions = [(card, index * CARD_PITCH) for index, card in enumerate(player.symbols)]
    card_positions += [(DOT, DOTS_LEFT)] * bool(player.dots)
    card_positions += [(card, WIDTH - CARD_BOX.width) for card in player.finales[:1]]
    for card, left in card_positions:
        _draw_card(canvas, card, left, CARD_BOX.top)
        if card in pending_marks:
            pending_marks.remove(card)
            canvas.draw_icon("polka-caret", left + 2, CARD_BOX.bottom + 1)
    if player.dots > 1:
        count_box = Box(DOTS_LEFT + CARD_BOX.width + 1, CARD_BOX.top + 4, 12, SMALL_FONT.height)
        canvas.draw_text(
            f"×{player.dots}" if player.dots < 10 else str(player.dots), SMALL_FONT, count_box
        )

    if hand.has_other_moves:
        canvas.draw_icon("left", 0, MOVE_BOX.top + 3)
        canvas.draw_icon("right", WIDTH - 4, MOVE_BOX.top + 3)
    fonts = BOLD_FONT, PLAIN_FONT, SMALL_FONT
    canvas.draw_blocks([fit_text(hand.title, MOVE_BOX.width, MOVE_BOX.height, fonts)], MOVE_BOX)
    canvas.draw_text(hand.detail, SMALL_FONT, BODY.inset(top=33))


def _draw_captioned_cards(picture: views.CaptionedCardsView, canvas: Canvas) -> None:
    left = (ICON_SIZE - len(picture.cards) * CARD_PITCH) // 2 + 1
    for index, card in enumerate(picture.cards):
        _draw_card(
            canvas, card, left + index * CARD_PITCH, BODY.top + (BODY.height - CARD_BOX.height) // 2
        )
    canvas.draw_captioned(
        picture.headline,
        picture.detail,
        BODY.inset(left=ICON_SIZE + 2),
        (BOLD_FONT, PLAIN_FONT, SMALL_FONT),
    )


def _draw_die(die: views.DieView, canvas: Canvas) -> None:
    face_box = Box(1, BODY.top + 7, ICON_SIZE - 1, ICON_SIZE - 1)
    canvas.draw_rounded_box(face_box)
    if die.pips not in PIPS:
        canvas.draw_text(str(die.pips), BOLD_FONT, face_box.inset(top=7), ink=0)
    for cell_index in map(int, PIPS.get(die.pips, "")):
        canvas.draw_icon(
            "polka-pip",
            face_box.left + 3 + cell_index % 3 * 8,
            face_box.top + 3 + cell_index // 3 * 8,
            0,
        )
    canvas.draw_captioned(die.headline, die.detail, BODY.inset(left=ICON_SIZE + 4))


def _draw_consent_prompt(prompt: views.ConsentPromptView, canvas: Canvas) -> None:
    terms_box = BODY.inset(bottom=BODY.bottom - BUTTON_BOX.top + 1)
    canvas.draw_blocks(
        [fit_text(prompt.terms, terms_box.width, terms_box.height, (PLAIN_FONT, SMALL_FONT))],
        terms_box,
    )
    for answer, label in enumerate((prompt.no_label, prompt.yes_label)):
        box = BUTTON_BOX._replace(left=answer * (WIDTH - BUTTON_BOX.width))
        is_selected = prompt.answer == answer
        canvas.draw_tile(box, solid=is_selected)
        canvas.draw_text(label, PLAIN_FONT, box.inset(top=2), ink=int(not is_selected))
    canvas.draw_icon("left", 50, BUTTON_BOX.top + 3)
    canvas.draw_icon("polka-dial", 58, BUTTON_BOX.top + 1)
    canvas.draw_icon("right", 73, BUTTON_BOX.top + 3)


def _draw_countdown(countdown: views.CountdownView, canvas: Canvas) -> None:
    draw_large_number(canvas, countdown.seconds, right=_COUNTDOWN_RIGHT, top=19)
    box = BODY.inset(left=_COUNTDOWN_RIGHT + 2)
    canvas.draw_blocks(
        [fit_text(countdown.caption, box.width, box.height, (BOLD_FONT, PLAIN_FONT, SMALL_FONT))],
        box,
    )


def _draw_error_text(picture: views.ErrorTextView, canvas: Canvas) -> None:
    canvas.draw_blocks(
        [fit_text(picture.text, BODY.width, BODY.height, (PLAIN_FONT, SMALL_FONT))], BODY
    )


def _draw_ladders(ladders: views.LaddersView, canvas: Canvas) -> None:
    """Draw every player's ladder, four players per column."""
    for seat, player in enumerate(ladders.players):
        row = Box(seat // 4 * 65, BODY.top + 2 + seat % 4 * 10, 7, 9)
        if seat == ladders.turn:
            canvas.draw_rounded_box(row)
        canvas.draw_text(str(seat + 1), SMALL_FONT, row.inset(top=1), ink=int(seat != ladders.turn))
        if player.left:
            canvas.draw_dotted_line(row.right + 2, row.right + 54, row.top + 4)
        else:
            _draw_ladder(canvas, player, ladders.rung_count, row.right + 2, row.top)


def _draw_ladder(canvas: Canvas, player: Player, rung_count: int, left: int, top: int) -> None:
    for stage in range(MAX_STAGE):
        canvas.draw_icon(
            "polka-pip" if player.stage > stage else "polka-ring", left + stage * 6, top + 2
        )
    for rung in range(rung_count):
        bar = Box(left + 13 + rung * 5, top + 1, 4, 7)
        canvas.fill_box(bar if rung + 1 in player.rungs else bar.inset(top=6))


def _draw_card(canvas: Canvas, card: Card, left: int, top: int) -> None:
    box, is_solid = CARD_BOX._replace(left=left, top=top), card.colour is Colour.PINK
    canvas.draw_tile(box, solid=is_solid)
    if card.symbol:
        canvas.draw_text(card.symbol, BOLD_FONT, box.inset(top=1), ink=int(not is_solid))
    elif card.finale:
        canvas.draw_icon("polka-crown", left + 3, top + 2)
        canvas.draw_text(str(card.finale), SMALL_FONT, box.inset(top=6))
    else:
        canvas.draw_icon("polka-dot", left + 2, top + 4)


PICTURE_RENDERERS = (
    _draw_hand,
    _draw_captioned_cards,
    _draw_die,
    _draw_consent_prompt,
    _draw_countdown,
    _draw_error_text,
    _draw_ladders,
)
