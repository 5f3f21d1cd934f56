"""Checks that the manual's links resolve and its examples run."""

import doctest
import re
from pathlib import Path

import pytest

from firmware_host.cli import COMMANDS, main
from firmware_host.rules import activity
from tests.board import BLUE, ORANGE

REPO_ROOT = Path(__file__).parent.parent
PAGES = [*REPO_ROOT.glob("*.md"), *REPO_ROOT.glob("docs/**/*.md"), *REPO_ROOT.glob("hardware/*.md")]


def extract_example(page, language):
    return re.search(f"```{language}\n(.*?)```", (REPO_ROOT / page).read_text(), re.DOTALL)[1]


def test_link_targets_exist():
    links = [
        (page, target)
        for page in PAGES
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())
    ]
    assert links
    assert [
        (page.name, target) for page, target in links if not (page.parent / target).exists()
    ] == []


def test_readme_links_every_page():
    readme = (REPO_ROOT / "README.md").read_text()
    assert [
        page.name for page in REPO_ROOT.glob("docs/**/*.md") if f"/{page.name}" not in readme
    ] == []


def test_rules_library_doctests_pass():
    page_result = doctest.testfile(str(REPO_ROOT / "docs/records.md"), module_relative=False)
    for result in (page_result, doctest.testmod(activity)):
        assert result.attempted and not result.failed


def test_example_record_replays_to_documented_output(tmp_path, capsys):
    (tmp_path / "game.jsonl").write_text(extract_example("docs/records.md", "jsonl"))
    main(["replay", "--json", str(tmp_path / "game.jsonl")])
    assert capsys.readouterr().out == extract_example("docs/records.md", "json")


def test_code_tour_example_passes(board):
    namespace = {"BLUE": BLUE, "ORANGE": ORANGE}
    exec(extract_example("docs/code-tour.md", "python"), namespace)
    (example_test,) = (value for name, value in namespace.items() if name.startswith("test_"))
    example_test(board)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_is_documented(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"partyboard {command}" in capsys.readouterr().out
    assert any(f"partyboard {command}" in page.read_text() for page in PAGES)
