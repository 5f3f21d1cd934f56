"""`partyboard print-board`: the board as a PDF, to match the configured track and strip."""

import argparse
import os
from pathlib import Path

from firmware_host.cli.options import add_config_option
from firmware_host.config import load_config
from firmware_host.locales import ENGLISH, LANGUAGES, use_language
from firmware_host.printing.guide import format_summary
from firmware_host.printing.pdf import build_board_pdf, build_pins_pdf
from firmware_host.printing.plan import Direction, Shape, plan_board
from firmware_host.printing.sheets import PAPER_SIZES, POSTER, tile_board
from firmware_host.util.errors import InputError
from firmware_host.util.files import write_output


def configure_parser(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="where to write it (default: board.pdf, or pins.pdf)",
    )
    parser.add_argument(
        "--leds-per-metre",
        "--pitch",
        type=int,
        choices=(30, 60),
        default=30,
        help="your strip's LEDs a metre (default: %(default)s)",
    )
    parser.add_argument(
        "--paper",
        type=str.lower,
        choices=(*PAPER_SIZES, POSTER),
        default="a4",
        help="a poster is one large sheet (default: %(default)s)",
    )
    parser.add_argument(
        "--shape",
        choices=[shape.value for shape in Shape],
        default=Shape.LOOP.value,
        help="a loop needs the strip cut in four, a line no cuts (default: %(default)s)",
    )
    parser.add_argument(
        "--direction",
        choices=[direction.value for direction in Direction],
        default=Direction.CLOCKWISE.value,
        help="the way that pieces go round a loop (default: %(default)s, as on the TV)",
    )
    parser.add_argument(
        "--language",
        choices=LANGUAGES,
        help="of the words on the board (default: as in the config)",
    )
    parser.add_argument("--low-ink", action="store_true", help="outlines on white paper")
    parser.add_argument(
        "--pins", action="store_true", help="print the Pi's header with your wires instead"
    )
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")
    add_config_option(parser)


def run(arguments: argparse.Namespace) -> int:
    config = load_config(arguments.config)
    output = arguments.output or Path("pins.pdf" if arguments.pins else "board.pdf")
    if arguments.pins:
        _write_pdf(output, build_pins_pdf(config, arguments.paper), arguments.force)
        print(f"Wrote {output}. Print it at actual size.")
        return 0
    shape, direction = Shape(arguments.shape), Direction(arguments.direction)
    plan = plan_board(config, arguments.leds_per_metre, shape, direction)
    tiling = tile_board(plan.outline, arguments.paper)
    with use_language(arguments.language or config.game.language or ENGLISH):
        pdf = build_board_pdf(plan, tiling, arguments.paper, low_ink=arguments.low_ink)
    _write_pdf(output, pdf, arguments.force)
    print(f"Wrote {output}: {format_summary(plan, tiling)}.")
    print("Print it at actual size. Its first page says how to put it together.")
    return 0


def _write_pdf(path: Path, pdf: bytes, replace: bool) -> None:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise InputError(f"is a directory; name a file, such as {path / 'board.pdf'}", path)
    try:
        write_output(path, pdf, replace=replace)
    except FileExistsError:
        raise InputError(
            "exists already; add --force, or name another with --output", path
        ) from None
    except OSError as error:
        raise InputError(f"cannot write the board: {error.strerror}", path) from None
