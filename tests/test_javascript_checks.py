"""Checks that `make lint-js` rejects errors in new JavaScript and skips the exempt files."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tools import require_program, skip_or_fail
from tools.check_javascript_types import read_exempt_files

REPO_ROOT = Path(__file__).parent.parent
EXEMPT_FILES = read_exempt_files(REPO_ROOT)
CONFIG_FILES = [".gitignore", "Makefile", "biome.json", "tsconfig.json"]
STATIC_FILES_GLOB = "firmware_host/**/static/**/*"
NEW_FILE = "firmware_host/web/party/static/new.js"

VALID_SOURCE = """\
import "/games/activity.js";
import "/host/main.js";
import "/simulator/main.js";
import { announce } from "/party/notifications.js";
import { html } from "/static/dom.js";

/** @param {string} name */
export function greet(name) {
  announce(name);
  document.body.append(html("p", {}, name.trim()));
}
"""


@pytest.fixture
def lint(tmp_path):
    """A function that runs `make lint-js` on a copy of the static files plus one new file."""
    make = require_program("make")
    require_program("node")
    if not (REPO_ROOT / "node_modules/.installed").exists():
        skip_or_fail("Biome and TypeScript are not installed: run make lint-js")
    static_files = [
        str(file.relative_to(REPO_ROOT))
        for file in REPO_ROOT.glob(STATIC_FILES_GLOB)
        if file.is_file()
    ]
    for name in [
        *CONFIG_FILES,
        *static_files,
        "tools/check_javascript_types.py",
        "tools/check_old_tv.mjs",
    ]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(REPO_ROOT / name, tmp_path / name)
    (tmp_path / "node_modules").symlink_to(REPO_ROOT / "node_modules")

    def run_lint(name, source):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
        command = [make, "lint-js", "--old-file=node_modules/.installed"]
        result = subprocess.run(
            [*command, f"PYTHON={sys.executable}"], cwd=tmp_path, capture_output=True, text=True
        )
        return result.returncode, result.stdout + result.stderr

    return run_lint


def test_exempt_files_exist():
    assert [name for name in EXEMPT_FILES if not (REPO_ROOT / name).is_file()] == []


def test_new_file_may_import_exempt_files_by_url(lint):
    status, output = lint(NEW_FILE, VALID_SOURCE)
    assert status == 0, output


@pytest.mark.parametrize(
    ("name", "original", "replacement", "expected_error"),
    [
        (NEW_FILE, "name.trim()", "name.toFixed()", "'toFixed' does not exist on type 'string'"),
        (NEW_FILE, "/** @param {string} name */\n", "", "'name' implicitly has an 'any' type"),
        (NEW_FILE, "/static/dom.js", "/static/doom.js", "Cannot find module '/static/doom.js'"),
        (NEW_FILE, "announce(name)", 'announce(name == "")', "noDoubleEquals"),
        (NEW_FILE, "announce(name);", "const unused = announce(name);", "noUnusedVariables"),
        (NEW_FILE, "announce(name)", "announce( name )", "Formatter would have printed"),
        ("tests/game/new.js", "announce(name)", 'announce(name == "")', "noDoubleEquals"),
    ],
    ids=["type", "no JSDoc", "import", "lint", "warning", "format", "lint in the tests"],
)
def test_error_in_new_file_fails_lint(lint, name, original, replacement, expected_error):
    status, output = lint(name, VALID_SOURCE.replace(original, replacement))
    assert status != 0
    assert name in output
    assert expected_error in output


@pytest.mark.parametrize(
    ("name", "addition", "expected_error"),
    [
        ("web/party/static/hold.js", "document.body?.focus();", "?."),
        ("web/static/shared/dom.js", "let a; a ||= 1;", "this syntax"),
        ("games/tickle/static/tickle-art.js", "[1].at(0);", "at()"),
        ("games/polka/static/polka.js", "structuredClone(1);", "structuredClone"),
        ("web/party/static/tv.css", "p:is(.a) { color: red; }", ":is"),
        ("games/activity/static/activity-tv.css", "p { inset: 0; }", "inset"),
        ("web/static/shared/theme.css", "p { display: flex; gap: 1em; }", "gap"),
        ("games/statues/static/statues.css", "p { width: min(1em, 2px); }", "min()"),
    ],
)
def test_feature_unsupported_by_old_tv_fails_in_every_tv_file(
    lint, tmp_path, name, addition, expected_error
):
    file = tmp_path / "firmware_host" / name
    line = file.read_text().count("\n") + 1
    file.write_text(file.read_text() + addition)
    command = ["node", "tools/check_old_tv.mjs"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert f"{name}:{line}: a TV with Chromium 76 does not know {expected_error}" in result.stdout
