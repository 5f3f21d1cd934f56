"""The `print-board` PDF, rasterized by Poppler and measured in millimetres."""

import re
import subprocess
from io import BytesIO
from itertools import groupby, pairwise
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from firmware_host.cli import main
from firmware_host.printing import pen
from firmware_host.rules.track import DEFAULT_TRACK
from tests.tools import require_program

PIXELS_PER_MM = 5  # the rasterization resolution
MARGIN, FOOTER, OVERLAP = 10, 12, 10
MANUAL = (Path(__file__).parents[2] / "docs" / "printing.md").read_text()


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def print_board(*flags, config=""):
    Path("config.toml").write_text(config)
    return main(["print-board", "--config", "config.toml", *flags])


def run_poppler(tool, *arguments):
    return subprocess.run(
        [require_program(tool), *arguments], capture_output=True, check=True
    ).stdout


def render_page(number, file="board.pdf"):
    flags = f"-r {PIXELS_PER_MM * 25.4} -f {number} -l {number}".split()
    return Image.open(BytesIO(run_poppler("pdftoppm", *flags, file)))


def find_colour_runs(image, height, colour):
    """Return (centre, length) of each run of `colour`, at `height` mm above the page bottom."""
    y = image.height - round(height * PIXELS_PER_MM)
    row = image.crop((0, y, image.width, y + 1))
    errors = ImageChops.difference(row, Image.new("RGB", row.size, colour.bitmap_rgb()))
    matches = [error < 6 for error in errors.convert("L").tobytes()]
    runs = [list(xs) for match, xs in groupby(range(row.width), matches.__getitem__) if match]
    return [((xs[0] + xs[-1]) / 2 / PIXELS_PER_MM, len(xs) / PIXELS_PER_MM) for xs in runs]


def measure_bottom_lane(image):
    """Return the centres of the LED squares, and (centre, length, name) of the spaces below."""
    edge = MARGIN + FOOTER
    colours = {"red": pen.RED, "grey": pen.GREY, "start": pen.GREEN, "finish": pen.GOLD}
    spaces = sorted(
        (centre, length, name)
        for name, colour in colours.items()
        for centre, length in find_colour_runs(image, edge + 2.6, colour)
        if length > 8
    )
    height, lane_centre, lane_length = next(
        (half_mm / 2, centre, length)
        for half_mm in range((edge + 20) * 2, image.height)
        for centre, length in find_colour_runs(image, half_mm / 2, pen.SLATE)
        if length > 90
    )
    squares = find_colour_runs(image, height + 3, pen.WHITE)
    return [x for x, _ in squares if abs(x - lane_centre) < lane_length / 2], spaces


@pytest.mark.parametrize("leds_per_metre", [30, 60])
def test_each_led_aligns_with_its_space_at_strip_pitch(leds_per_metre):
    assert print_board("--pitch", str(leds_per_metre), "--paper", "poster", "--shape", "line") == 0
    leds, spaces = measure_bottom_lane(render_page(2))
    pitch = 1000 / leds_per_metre
    assert leds == pytest.approx([leds[0] + n * pitch for n in range(34)], abs=0.3)
    assert [name for *_, name in spaces] == ["start", *(s.stack for s in DEFAULT_TRACK), "finish"]
    assert [centre for centre, *_ in spaces[1:-1]] == pytest.approx(leds[1:-1], abs=0.3)


def test_board_follows_configured_track_and_layout():
    track = ["grey-mime"] * 5 + ["red"] * 27
    config = f"""
        [game]
        track = {track}
        [strip]
        reverse = true
        first_led = 3
        leds_per_space = 2
        skip = [7, 8]
    """
    assert print_board("--pitch", "60", "--paper", "poster", "--shape", "line", config=config) == 0
    leds, spaces = measure_bottom_lane(render_page(2))
    led_indices = [3 + round((led - leds[0]) * 60 / 1000) for led in leds]
    assert led_indices == [3, 4, 5, 6, *range(9, 73)]
    assert [name for *_, name in spaces] == ["finish", *["red"] * 27, *["grey"] * 5, "start"]
    pair_centres = [(a + b) / 2 for a, b in list(pairwise(leds))[::2]]
    assert [centre for centre, *_ in spaces[1:-1]] == pytest.approx(pair_centres[1:-1], abs=0.3)


@pytest.mark.parametrize("direction", ["clockwise", "anticlockwise"])
def test_loop_has_track_in_order_on_four_sides(direction):
    flags = [] if direction == "clockwise" else ["--direction", direction]
    print_board("--pitch", "60", "--paper", "poster", *flags)
    # The loop below reads the sides anticlockwise.
    poster = render_page(2) if flags else ImageOps.mirror(render_page(2))
    board = poster.crop((0, 0, poster.width, poster.height - FOOTER * PIXELS_PER_MM))
    names, counts = [], []
    for quarter_turns in range(4):
        side = board.rotate(-90 * quarter_turns, expand=True)
        leds, spaces = measure_bottom_lane(
            side.crop((0, 0, side.width, side.height + FOOTER * PIXELS_PER_MM))
        )
        assert [b - a for a, b in pairwise(leds)] == pytest.approx([50 / 3] * (len(leds) - 1), 0.02)
        names += [name for *_, name in spaces]
        counts.append(len(leds))
    assert counts == [11, 6, 11, 6]
    assert names == ["start", *(space.stack for space in DEFAULT_TRACK), "finish", "start"]


@pytest.mark.parametrize(("paper", "size"), [("a4", (297, 210)), ("Letter", (279.4, 215.9))])
def test_sheets_have_accurate_rulers_and_match_poster(paper, size):
    print_board("--paper", "poster", "-o", "poster.pdf")
    print_board("--paper", paper)
    poster = render_page(2, "poster.pdf")
    width, height = (1100 / 3 + 20 + 2 * (8 + 94 / 3)), (200 + 20 + 2 * (8 + 94 / 3))
    x_step, y_step = (width - OVERLAP) / 2, (height - OVERLAP) / 2

    def crop_window(image, x, y):
        box = [
            (MARGIN + mm) * PIXELS_PER_MM for mm in (x + 1, y + 1, x + x_step + 9, y + y_step + 9)
        ]
        return image.resize((round(x_step), round(y_step)), box=box)

    def find_best_shift(sheet, x, y):
        """Return the shift, at most 0.5 mm, at which `sheet` best matches the poster."""
        printed = crop_window(sheet, 0, 0)
        differences = {
            (dx, dy): ImageStat.Stat(
                ImageChops.difference(printed, crop_window(poster, x + dx, y + dy))
            )
            for dx, dy in ((0, 0), (0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5))
        }
        shift = min(differences, key=lambda shift: sum(differences[shift].mean))
        assert max(differences[shift].mean) < 5
        return shift

    for index in range(4):
        sheet = render_page(2 + index)
        assert (sheet.width / PIXELS_PER_MM, sheet.height / PIXELS_PER_MM) == pytest.approx(
            size, abs=0.3
        )
        [(_, ruler)] = [s for s in find_colour_runs(sheet, MARGIN + 3.8, pen.NAVY) if s[1] > 20]
        assert ruler == pytest.approx(100, abs=0.5)
        assert find_best_shift(sheet, index % 2 * x_step, index // 2 * y_step) == (0, 0)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("leds_per_metre", ["30", "60"])
def test_manual_sizes_and_sheet_counts_match_output(capsys, leds_per_metre, paper):
    row = f"| {leds_per_metre} a metre |"
    for shape in ("loop", "line"):
        print_board("--pitch", leds_per_metre, "--paper", paper, "--shape", shape, "--force")
        size = re.search(r"\d+ × \d+ mm", capsys.readouterr().out)[0]
        pages = int(re.search(rb"Pages: +(\d+)", run_poppler("pdfinfo", "board.pdf"))[1])
        row += f" {size} | {pages - 1} |"
    assert row in MANUAL


def test_guide_page_lists_strip_segments():
    print_board(config="[strip]\nfirst_led = 2\nskip = [13]")
    guide = " ".join(
        run_poppler("pdftotext", "-layout", "-l", "1", "board.pdf", "-").decode().split()
    )
    assert "1 14 (0 to 13) 467 mm start to 10" in guide
    assert "4 6 (31 to 36) 200 mm 28 to finish" in guide
    assert "first square, which is for LED 2" in guide


def test_existing_file_is_replaced_only_with_force(capsys):
    Path("board.pdf").write_text("existing")
    assert print_board() == 2
    assert "--force" in capsys.readouterr().err
    assert Path("board.pdf").read_text() == "existing"
    assert print_board("--force") == 0
    assert Path("board.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("flags", "config", "expected_error"),
    [
        (["-o", "nowhere/board.pdf"], "", "nowhere/board.pdf: cannot write"),
        (["-o", "x" * 300], "", "cannot write"),
        (["-o", "."], "", "is a directory"),
        ([], "[strip]\nrevers = true", "config.toml, line 2"),
        ([], "[strip]\nleds_per_space = 16\nmax_milliamps = 5000", "100 sheets"),
        (
            ["--paper", "poster"],
            "[strip]\nleds_per_space = 16\nmax_milliamps = 5000",
            "poster of 5 m",
        ),
    ],
)
def test_invalid_input_reports_error_and_writes_nothing(capsys, flags, config, expected_error):
    assert print_board(*flags, config=config) == 2
    assert expected_error in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["config.toml"]


def test_reversed_strip_keeps_clockwise_direction():
    print_board("--pitch", "60", "--paper", "poster", config="[strip]\nreverse = true")
    _, spaces = measure_bottom_lane(render_page(2))
    right_to_left = [name for *_, name in reversed(spaces)]
    assert right_to_left == [*(space.stack for space in DEFAULT_TRACK[-10:]), "finish"]


def test_low_ink_uses_less_than_quarter_of_ink():
    def measure_ink(*flags):
        print_board("--pitch", "60", "--paper", "poster", "--force", *flags)
        return sum(255 - mean for mean in ImageStat.Stat(render_page(2)).mean)

    assert 0 < measure_ink("--low-ink") < measure_ink() / 4


def test_pinout_shows_configured_pins_and_overlay_is_to_scale():
    assert print_board("--pins", config="[pins]\nred = 21\nteam4 = false") == 0
    text = run_poppler("pdftotext", "-layout", "pins.pdf", "-").decode()
    assert text.count("GPIO21 · Red button") == 2
    assert "Team 4" not in text and "Red button · GPIO17" not in text
    bounding_boxes = run_poppler("pdftotext", "-bbox", "pins.pdf", "-").decode()
    first, last = (
        max(map(float, re.findall(rf'yMin="([\d.]+)"[^>]*>{name}<', bounding_boxes)))
        for name in ("GPIO2", "GPIO21")
    )
    assert (last - first) / 72 * 25.4 == pytest.approx(18 * 2.54, abs=0.1)
