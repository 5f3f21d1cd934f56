import re
import subprocess

import pytest

from tests.hardware.nano import ROOT
from tests.tools import require_program

MODEL = ROOT / "hardware" / "console.scad"
PRINT_BED_MM = 180


def render_model(directory, *settings, source=MODEL):
    """Render coarsely and without lettering, to save most of the time. Return OpenSCAD's log."""
    flags = [f"-D{setting}" for setting in ("$fn=8", "lettering=false", *settings)]
    command = [
        require_program("openscad"),
        "--hardwarnings",
        *flags,
        "-o",
        directory / "part.stl",
        source,
    ]
    return subprocess.run(command, capture_output=True, text=True, timeout=300).stderr


@pytest.mark.parametrize(
    "settings",
    [
        ['part="shell"'],
        ['part="shell"', "team_buttons=true", "oled_board=[36,34]", "oled_window=[32,17]"],
        ['part="base"'],
        ['part="shield"'],
        ['part="base"', 'pi="full"'],
        *(['part="pod"', f"team={team}"] for team in range(4)),
    ],
    ids=" ".join,
)
def test_each_part_is_single_solid_that_fits_print_bed(tmp_path, settings):
    log = render_model(tmp_path, *settings)
    assert re.search(r"Simple: +yes", log), log
    assert re.search(r"Volumes: +2\b", log), log  # the part and the surrounding space
    vertices = re.findall(r"vertex (\S+) (\S+) (\S+)", (tmp_path / "part.stl").read_text())
    xs, ys, zs = ([float(value) for value in axis] for axis in zip(*vertices, strict=True))
    assert min(zs) == pytest.approx(0, abs=0.01)
    assert max(max(axis) - min(axis) for axis in (xs, ys, zs)) < PRINT_BED_MM


@pytest.mark.parametrize(("flips", "is_free"), [("[0, 40, 90, 130]", True), ("[-3]", False)])
def test_shield_rotates_freely_until_it_contacts_panel(tmp_path, flips, is_free):
    collision_model = tmp_path / "collision.scad"
    collision_model.write_text(
        f"include <{MODEL}>\n"
        f"!intersection() {{ shell(); for (flip = {flips}) shield_in_place(flip); }}"
    )
    log = render_model(tmp_path, source=collision_model)
    assert ("top level object is empty" in log) == is_free, log


def test_case_too_narrow_for_controls_is_rejected(tmp_path):
    assert "raise width" in render_model(tmp_path, "width=90")


@pytest.mark.parametrize(
    ("setting", "fits"),
    [
        ('pi="zero"', True),
        ('pi="full"', True),
        ("team_buttons=true", True),
        ("front_height=25", False),
    ],
)
def test_pi_nano_and_buzzer_fit_in_case_with_wiring(tmp_path, setting, fits):
    collision_model = tmp_path / "collision.scad"
    collision_model.write_text(
        f"include <{MODEL}>\n"
        "!intersection() { room_on_base(); union() { shell(); room_under_panel(); } }"
    )
    log = render_model(tmp_path, setting, source=collision_model)
    assert ("top level object is empty" in log) == fits, log
