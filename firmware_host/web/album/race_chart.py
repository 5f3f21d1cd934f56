"""The race as an SVG chart. Shapes and dashes distinguish the teams in monochrome print."""

from collections.abc import Sequence

from firmware_host.engine.game_report import SideReport
from firmware_host.web.album.markup import Markup, build_tag

WIDTH, HEIGHT = 1000, 360
LEFT, RIGHT, TOP, BOTTOM = 44, 740, 20, 340
LABEL_GAP = 32
SHAPES = (
    "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0z",
    "M0-10L10 8h-20z",
    "M-8-8h16v16h-16z",
    "M0-11L10 0 0 11-10 0z",
)


def render_badge(seat: int) -> Markup:
    return build_tag(
        "svg", _render_shape(seat), class_="badge", viewBox="-12 -12 24 24", aria_hidden="true"
    )


def render_chart(sides: Sequence[SideReport], finish: int) -> Markup:
    turn_count = max(len(sides[0].positions) - 1, 1)

    def scale_y(position: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * position / finish)

    parts = []
    for position in (finish * third // 3 for third in range(4)):
        parts.append(build_tag("path", class_="rule", d=f"M{LEFT} {scale_y(position)}H{RIGHT}"))
        parts.append(
            build_tag("text", str(position), class_="scale", x=LEFT - 10, y=scale_y(position))
        )
    ranking = sorted(sides, key=lambda side: -(side.positions[-1] or 0))
    label_y = -LABEL_GAP
    for rank, side in enumerate(ranking):
        vertices = (
            f"{LEFT + (RIGHT - LEFT) * turn // turn_count} {scale_y(position)}"
            for turn, position in enumerate(side.positions)
            if position is not None
        )
        parts.append(
            build_tag("path", class_="run", data_seat=side.seat, d="M" + "L".join(vertices))
        )
        max_label_y = BOTTOM - (len(ranking) - 1 - rank) * LABEL_GAP
        label_y = min(max(scale_y(side.positions[-1] or 0), label_y + LABEL_GAP), max_label_y)
        fit_attributes = {"textLength": 180, "lengthAdjust": "spacingAndGlyphs"}
        name = build_tag("text", side.name, x=18, **(fit_attributes if len(side.name) > 8 else {}))
        parts.append(
            build_tag(
                "g", _render_shape(side.seat), name, transform=f"translate({RIGHT + 22} {label_y})"
            )
        )
    summary = ", ".join(f"{side.name} {side.positions[-1]}" for side in ranking)
    view_box = f"0 0 {WIDTH} {HEIGHT}"
    return build_tag("svg", *parts, class_="race", viewBox=view_box, role="img", aria_label=summary)


def _render_shape(seat: int) -> Markup:
    return build_tag("path", class_="shape", data_seat=seat, d=SHAPES[seat % len(SHAPES)])
