"""OLED renderers of Lost Statues: the public discard pile and a player's secret hand."""

from firmware_host.api.render import (
    BODY,
    BOLD_FONT,
    PLAIN_FONT,
    SMALL_FONT,
    WIDTH,
    Box,
    Canvas,
    fit_text,
    load_icon,
)
from firmware_host.games.statues.views import DiscardPileView, MatchingPairView, SecretHandView
from firmware_host.rules.statues import Card, Deck, Kind

LARGE_CARD_SIZE = (30, 41)
SMALL_CARD_SIZE = (13, 20)
CHIP_SIZE = (18, 8)
_FIGURES_WITH_ART = Deck().figures
_STATUE_KINDS = (Kind.STATUE, Kind.MULTI_STATUE)
ROW_PITCH = SMALL_CARD_SIZE[0] + 1
CHIPS_PER_ROW = WIDTH // CHIP_SIZE[0]
MAX_CHIPS = 3 * CHIPS_PER_ROW


def _draw_discard_pile(pile: DiscardPileView, canvas: Canvas) -> None:
    _draw_large_card(canvas, pile.top, 0, BODY.top)
    text_box = BODY.inset(left=LARGE_CARD_SIZE[0] + 3)
    font = next(
        (
            font
            for font in (BOLD_FONT, PLAIN_FONT)
            if font.measure_width(pile.name) <= text_box.width
        ),
        SMALL_FONT,
    )
    canvas.draw_text(pile.name, font, text_box.inset(top=(BOLD_FONT.height - font.height) // 2))
    canvas.draw_text(pile.match_hint, SMALL_FONT, text_box.inset(top=13))
    canvas.draw_dotted_line(text_box.left + 1, WIDTH, BODY.top + 23)
    lower_box = text_box.inset(top=25)
    canvas.draw_blocks(
        [fit_text(pile.last_move_text, lower_box.width, lower_box.height, (SMALL_FONT,))], lower_box
    )


def _draw_matching_pair(example: MatchingPairView, canvas: Canvas) -> None:
    pitch = LARGE_CARD_SIZE[0] + 1
    for index, card in enumerate(example.cards):
        _draw_large_card(canvas, card, index * pitch, BODY.top)
    text_box = BODY.inset(left=2 * pitch + 1)
    canvas.draw_blocks(
        [fit_text(example.text, text_box.width, text_box.height, (SMALL_FONT,))], text_box
    )


def _draw_hand(hand: SecretHandView, canvas: Canvas) -> None:
    if len(hand.cards) * ROW_PITCH <= WIDTH:
        _draw_card_row(hand, canvas)
    else:
        _draw_chip_grid(hand, canvas)
    lower_box = BODY.inset(top=24)
    canvas.draw_text(hand.title, PLAIN_FONT, lower_box.inset(top=0 if hand.detail else 4))
    canvas.draw_text(hand.detail, SMALL_FONT, lower_box.inset(top=PLAIN_FONT.height))


def _draw_card_row(hand: SecretHandView, canvas: Canvas) -> None:
    """Draw the hand in one row, with the selected cards raised."""
    left = (WIDTH + 1 - len(hand.cards) * ROW_PITCH) // 2
    for index, card in enumerate(hand.cards):
        is_selected = index in hand.selected_indices
        _draw_small_card(
            canvas,
            card,
            left + index * ROW_PITCH,
            BODY.top + 3 * (not is_selected),
            is_selected=is_selected,
        )


def _draw_chip_grid(hand: SecretHandView, canvas: Canvas) -> None:
    """Draw the hand as a grid of chips. On overflow, keep the selected cards and count the rest."""
    indices = list(range(len(hand.cards)))
    if len(indices) > MAX_CHIPS:
        indices = sorted(
            sorted(indices, key=lambda index: index not in hand.selected_indices)[: MAX_CHIPS - 1]
        )
        canvas.draw_text(
            f"+{len(hand.cards) - len(indices)}", SMALL_FONT, _get_slot_box(MAX_CHIPS - 1)
        )
    for slot, index in enumerate(indices):
        box = _get_slot_box(slot)
        _draw_chip(
            canvas, hand.cards[index], box.left, box.top, is_selected=index in hand.selected_indices
        )


def _get_slot_box(slot: int) -> Box:
    row, column = divmod(slot, CHIPS_PER_ROW)
    return Box(1 + column * CHIP_SIZE[0], BODY.top + row * CHIP_SIZE[1], *CHIP_SIZE)


def _draw_large_card(canvas: Canvas, card: Card, left: int, top: int) -> None:
    """Draw `card` with an emblem for its figure and a fig leaf for a piece."""
    box = Box(left, top, *LARGE_CARD_SIZE)
    canvas.draw_tile(box, solid=False)
    if card.kind is Kind.ZEUS:
        canvas.draw_icon("statues-bolt", left + 1, top + 6)
        return
    _draw_emblem(canvas, card, box.inset(top=3), small=False)
    if card.kind in _STATUE_KINDS:
        _draw_centred(canvas, "bust", box.inset(top=20))
    elif card.size:
        canvas.draw_icon("statues-leaf", left + 3, top + 22)
        canvas.draw_text(str(card.size), SMALL_FONT, box.inset(left=17, right=2, top=28))
    else:
        _draw_centred(canvas, "leaf", box.inset(top=22))


def _draw_small_card(canvas: Canvas, card: Card, left: int, top: int, *, is_selected: bool) -> None:
    box, ink = Box(left, top, *SMALL_CARD_SIZE), int(not is_selected)
    canvas.draw_tile(box, solid=is_selected)
    _draw_emblem(canvas, card, box.inset(top=2), ink)
    _draw_kind(canvas, card, box.inset(top=11), ink)


def _draw_chip(canvas: Canvas, card: Card, left: int, top: int, *, is_selected: bool) -> None:
    box, ink = Box(left, top, *CHIP_SIZE), int(not is_selected)
    if is_selected:
        canvas.fill_box(box)
    _draw_emblem(canvas, card, box._replace(width=7), ink)
    _draw_kind(canvas, card, box.inset(left=7, right=1), ink)


def _draw_emblem(canvas: Canvas, card: Card, box: Box, ink: int = 1, *, small: bool = True) -> None:
    if card.figure and card.figure not in _FIGURES_WITH_ART:  # a custom deck's figure has no art
        canvas.draw_text(card.figure[0], SMALL_FONT if small else BOLD_FONT, box, ink=ink)
        return
    name = "zeus" if card.kind is Kind.ZEUS else card.figure.lower() or "any"
    _draw_centred(canvas, f"small-{name}" if small else name, box, ink)


def _draw_kind(canvas: Canvas, card: Card, box: Box, ink: int) -> None:
    if card.size:
        canvas.draw_text(str(card.size), SMALL_FONT, box, ink=ink)
    elif card.kind is Kind.ZEUS:
        canvas.draw_text("Z", SMALL_FONT, box, ink=ink)
    else:
        _draw_centred(
            canvas, "small-bust" if card.kind in _STATUE_KINDS else "small-leaf", box, ink
        )


def _draw_centred(canvas: Canvas, name: str, box: Box, ink: int = 1) -> None:
    sprite = load_icon(f"statues-{name}")
    canvas.draw_mask(sprite, box.left + (box.width - sprite.width) // 2, box.top, ink)


PICTURE_RENDERERS = (_draw_discard_pile, _draw_matching_pair, _draw_hand)
