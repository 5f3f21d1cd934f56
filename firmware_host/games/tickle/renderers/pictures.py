"""OLED renderers of the Tickling Contest: rows of large pictures, and the hex map."""

from firmware_host.api.render import (
    BODY,
    BOLD_FONT,
    ICON_SIZE,
    PLAIN_FONT,
    SMALL_FONT,
    WIDTH,
    Box,
    Canvas,
    fit_text,
    load_icon,
)
from firmware_host.games.tickle.views import HexMapView, IconRowView
from firmware_host.rules.tickle import COUNTERS, HEXES, Figure, Hex

ANIMALS = ("bear", "cat", "duck", "fox", "mouse", "owl", "pig", "rabbit")
ICON_PITCH = 42
COLUMN_WIDTH, ROW_HEIGHT = 10, 7
MAP_BOX = Box(42, 0, WIDTH - 42, 8 * ROW_HEIGHT)
"""Eight rows are taller than the body, so the map covers two thirds of the heading."""
NAME_BOX = Box(10, 0, MAP_BOX.left - 11, PLAIN_FONT.height)


def _draw_icon_row(row: IconRowView, canvas: Canvas) -> None:
    left = (WIDTH - ICON_SIZE - ICON_PITCH * (len(row.pictures) - 1)) // 2
    for index, picture in enumerate(row.pictures):
        x = left + index * ICON_PITCH
        _draw_large_picture(canvas, picture, x, BODY.top, counters_left=index == 0)
        if index == row.selected_index:
            canvas.draw_icon("right", x - 6, BODY.top + 10)
            canvas.draw_icon("left", x + ICON_SIZE + 2, BODY.top + 10)
    caption_box = BODY.inset(top=ICON_SIZE + 1)
    fonts = BOLD_FONT, PLAIN_FONT, SMALL_FONT
    caption = fit_text(row.caption, caption_box.width, caption_box.height, fonts)
    canvas.draw_blocks([caption], caption_box)


def _draw_hex_map(hex_map: HexMapView, canvas: Canvas) -> None:
    _draw_large_picture(canvas, hex_map.portrait, 1, BODY.top + 1, counters_left=False)
    caption_box = Box(0, BODY.top + ICON_SIZE + 3, MAP_BOX.left - 2, PLAIN_FONT.height)
    fonts = PLAIN_FONT, SMALL_FONT
    caption = fit_text(hex_map.caption, caption_box.width, caption_box.height, fonts)
    canvas.draw_blocks([caption], caption_box)
    name = fit_text(hex_map.player_name, NAME_BOX.width, NAME_BOX.height, fonts)
    if name.is_complete:  # otherwise only the side's shape is displayed
        canvas.draw_blocks([name], NAME_BOX, "left")
    canvas.fill_box(MAP_BOX, ink=0)
    if hex_map.cursor:
        _draw_centred(canvas, ["cursor"], hex_map.cursor, ink=1)
        # Erase the cursor's tip, which overlaps the hint.
        canvas.fill_box(MAP_BOX._replace(top=MAP_BOX.bottom), ink=0)
    for position in HEXES:
        _draw_centred(
            canvas,
            _get_hex_sprites(hex_map, position),
            position,
            ink=int(position != hex_map.cursor),
        )


def _draw_large_picture(
    canvas: Canvas, picture: Figure | str, x: int, y: int, *, counters_left: bool
) -> None:
    if isinstance(picture, str):
        canvas.draw_icon(picture, x, y)
        return
    canvas.draw_icon(f"tickle-{ANIMALS[picture.number]}", x, y)
    counters_x = x - 7 if counters_left else x + ICON_SIZE + 3
    for index in range(COUNTERS):
        counter_icon = "tickle-counter" if index < picture.counters else "tickle-lost-counter"
        canvas.draw_icon(counter_icon, counters_x, y + ICON_SIZE - 5 * (index + 1))


def _get_hex_sprites(hex_map: HexMapView, position: Hex) -> list[str]:
    """Return the sprite names for `position`.

    A figure has its team's shape: hollow while it giggles, and smaller if the hex is shared.
    """
    occupants = sorted(
        (figure for figure in hex_map.figures if figure.at == position),
        key=lambda figure: figure.owner,
    )
    pawns = [f"{'giggler' if figure.giggles else 'pawn'}-{figure.owner}" for figure in occupants]
    if len(pawns) > 1:
        return [_get_shared_hex_sprite(pawns[0]), _get_shared_hex_sprite(pawns[-1])]
    if pawns:
        return [f"small-{pawns[0]}"] if position == hex_map.cursor else pawns
    if position in hex_map.eggs:
        return ["map-egg"]
    piece = next((piece for piece in hex_map.scenery if piece.at == position), None)
    if piece and piece.blocks:
        return ["map-tree"]
    if position in hex_map.reachable:
        return ["map-step"]
    return ["map-flowers" if piece else "map-hex"]


def _get_shared_hex_sprite(pawn: str) -> str:
    """Return the reduced sprite of `pawn`. Circles shrink more than triangles to avoid overlap."""
    return f"half-{pawn}" if pawn.endswith("0") else f"small-{pawn}"


def _draw_centred(canvas: Canvas, names: list[str], position: Hex, ink: int) -> None:
    sprites = [load_icon(f"tickle-{name}") for name in names]
    x = MAP_BOX.left + COLUMN_WIDTH * position.column + COLUMN_WIDTH // 2 * (1 + position.row % 2)
    x -= sum(sprite.width for sprite in sprites) // 2
    for sprite in sprites:
        canvas.draw_mask(
            sprite,
            x,
            MAP_BOX.top + ROW_HEIGHT * position.row + (ROW_HEIGHT - sprite.height) // 2,
            ink,
        )
        x += sprite.width


PICTURE_RENDERERS = (_draw_icon_row, _draw_hex_map)
