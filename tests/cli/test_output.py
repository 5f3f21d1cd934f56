"""Commands whose output cannot be written: a full disk, a short write or a closed pipe."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from firmware_host import cli
from firmware_host.util.files import write_output
from tests.storage.helpers import limit_file_size

EXPORT = ("deck", "export", "family")


def run_partyboard(*arguments, **streams):
    command = [sys.executable, "-u", "-m", "firmware_host", *map(str, arguments)]
    return subprocess.run(command, text=True, timeout=60, **{"stderr": subprocess.PIPE} | streams)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(
    "arguments", [(*EXPORT, "--replace"), ("print-board", "--pins", "--force")]
)
def test_failed_write_keeps_existing_file(tmp_path, capsys, arguments):
    existing_file = tmp_path / "old"
    existing_file.write_text("precious")
    with limit_file_size(2000):
        status = cli.main([*arguments, "--output", str(existing_file)])
    assert (status, existing_file.read_text(), list(tmp_path.iterdir())) == (
        2,
        "precious",
        [existing_file],
    )
    assert "File too large" in capsys.readouterr().err


def test_write_preserves_symlink_and_permissions(tmp_path):
    file, link = tmp_path / ("long" * 63), tmp_path / "link"
    file.touch(0o640)
    link.symlink_to(file)
    write_output(link, b"new", replace=True)
    assert (link.is_symlink(), file.read_text()) == (True, "new")
    assert file.stat().st_mode & 0o777 == 0o640


def test_named_pipe_is_written_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_output(tmp_path / "pipe", b"new", replace=True)
    assert os.read(reader, 10) == b"new"
    os.close(reader)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
@pytest.mark.parametrize("arguments", [EXPORT, ("--version",)])
def test_full_disk_reports_error(arguments):
    with Path("/dev/full").open("w") as full_device:
        result = run_partyboard(*arguments, stdout=full_device)
    message = "partyboard: standard output: cannot write it: No space left on device\n"
    assert (result.returncode, result.stderr) == (2, message)


def test_short_write_fails(tmp_path):
    with (tmp_path / "deck.csv").open("w") as file, limit_file_size(2000):
        result = run_partyboard(*EXPORT, stdout=file)
    assert (result.returncode, "File too large" in result.stderr) == (2, True)


def test_closed_pipe_is_not_an_error(closed_pipe):
    result = run_partyboard(*EXPORT, stdout=closed_pipe)
    assert (result.returncode, result.stderr) == (0, "")


def test_closed_pipe_does_not_mask_error_exit_code(tmp_path, closed_pipe):
    valid_record = tmp_path / "good.jsonl"
    valid_record.write_text('{"game": "activity", "teams": 2}\n')
    arguments = ("replay", valid_record, tmp_path / "missing.jsonl")
    result = run_partyboard(*arguments, stdout=closed_pipe)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert run_partyboard(*arguments, stdout=closed_pipe, stderr=closed_pipe).returncode == 2


def test_workbook_export_reports_temp_file_write_error(tmp_path):
    with limit_file_size(2000):
        result = run_partyboard(*EXPORT, "--output", tmp_path / "deck.xlsx")
    message = "partyboard: cannot write the workbook's temporary file: File too large\n"
    assert (result.returncode, result.stderr, list(tmp_path.iterdir())) == (2, message, [])
