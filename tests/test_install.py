"""Checks that the simulator and a plug-in work in an empty venv outside the checkout."""

import shutil
import subprocess
import sys
import venv
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from firmware_host.games import registry
from tests.tools import require_program, skip_or_fail
from tests.web.browser import LAPTOP, PHONE, collect_console_errors, launch_chromium
from tests.web.simulator.harness import wait_until
from tests.web.simulator.process import Players, Simulator

REPO_ROOT = Path(__file__).parent.parent
PACKAGING_FILES = ("pyproject.toml", "README.md", "LICENSE", ".gitignore")


@pytest.fixture(autouse=True)
def without_python_path(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


def run_command(*command, cwd=None):
    result = subprocess.run(
        command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if result.returncode and "NewConnectionError" in result.stdout:
        skip_or_fail("pip cannot reach a package index")
    assert result.returncode == 0, result.stdout
    return result.stdout


def build_wheel(source):
    run_command(sys.executable, "-m", "build", "--wheel", source)
    (wheel_path,) = source.glob("dist/*.whl")
    return wheel_path


def create_git_url(source):
    git = (
        require_program("git"),
        "-C",
        source,
        "-c",
        "user.name=Test",
        "-c",
        "user.email=t@example.org",
    )
    run_command(*git, "init")
    run_command(*git, "add", ".")
    run_command(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Everything")
    return f"git+{source.as_uri()}"


def create_environment(directory, build_package):
    """Return the bin directory of a new venv with partyboard, and a function that runs its pip."""
    source, bin_directory = directory / "source", directory / "venv" / "bin"
    shutil.copytree(REPO_ROOT / "firmware_host", source / "firmware_host")
    for name in PACKAGING_FILES:
        shutil.copy(REPO_ROOT / name, source)
    venv.create(bin_directory.parent, symlinks=True)
    run_pip = partial(
        run_command, sys.executable, "-m", "pip", "--python", bin_directory / "python"
    )
    run_pip("install", "--no-compile", build_package(source))
    shutil.rmtree(source)
    return bin_directory, run_pip


def check_simulator_plays_turn(tmp_path, bin_directory):
    simulator = Simulator(tmp_path, [bin_directory / "partyboard"])
    with launch_chromium() as browser, simulator.run_server() as address:
        page = browser.new_page(**LAPTOP)
        browser_errors = collect_console_errors(page)
        page.goto(address)
        players = Players(page)
        players.set_up_game()
        players.play_turn(position=0, guesser=0)
        wait_until(simulator.get_score, ([2, 0], None))
        assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"] * 2
        assert browser_errors == []


def check_simulator_plays_nim(directory, bin_directory):
    """Start Nim on the board, and take three lights from a German phone."""
    simulator = Simulator(directory, [bin_directory / "partyboard"])
    with launch_chromium() as browser, simulator.run_server() as address:
        page = browser.new_page(**LAPTOP)
        page.goto(address)
        players = Players(page)
        players.press_red()  # accepts the language
        for _ in (game for game in registry.GAMES if not game.adult):
            players.press_key("ArrowRight")
        players.press_red()
        phone = browser.new_page(**PHONE, locale="de")
        browser_errors = collect_console_errors(phone)
        phone.goto(f"{address.rstrip('/')}/join")
        phone.locator("#name").fill("Ann")
        phone.locator('#seats [data-key="0"]').click()
        expect(phone.get_by_text("Wer das letzte Licht nimmt, gewinnt.")).to_be_visible()
        phone.get_by_role("button", name="3", exact=True).click()
        expect(phone.locator(".game-nim .lights")).to_have_text("●" * 6)
        assert browser_errors == []


def test_git_install_plays_turn(tmp_path):
    bin_directory, _run_pip = create_environment(tmp_path, create_git_url)
    check_simulator_plays_turn(tmp_path, bin_directory)


def test_wheel_plays_turn_and_accepts_plugin(tmp_path):
    bin_directory, run_pip = create_environment(tmp_path, build_wheel)
    check_simulator_plays_turn(tmp_path, bin_directory)

    project = shutil.copytree(REPO_ROOT / "examples" / "nim", tmp_path / "nim")
    run_pip("install", "--no-compile", project, "pytest")
    shutil.rmtree(project / "partyboard_nim")
    report = run_command(bin_directory / "pytest", "--verbose", cwd=project)
    assert "conformance[nim-1] PASSED" in report
    check_simulator_plays_nim(project, bin_directory)

    list_history = partial(
        run_command,
        bin_directory / "partyboard",
        "history",
        "list",
        "--state-dir=state",
        cwd=project,
    )
    assert "Nim" in list_history()
    run_pip("uninstall", "--yes", "partyboard-nim")
    assert "'nim'" in list_history()
