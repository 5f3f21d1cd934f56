"""The examples in docs/games run as written."""

import doctest
import io
import json
import re
from functools import reduce
from pathlib import Path

import pytest

from firmware_host.storage.records import replay_record
from tests.soak.bot_trials import TRIALS

DOCS_DIRECTORY = Path(__file__).parents[2] / "docs" / "games"


@pytest.mark.parametrize("name", TRIALS)
def test_documented_record_replays(name):
    rules = TRIALS[name].rules
    record = re.search(
        r"```jsonl\n(.*?)```", (DOCS_DIRECTORY / f"{name}.md").read_text("utf-8"), re.S
    )[1]
    header, *lines = map(json.loads, record.splitlines())
    assert reduce(rules.apply_line, lines, rules.from_header(header)).turns_played > 0


@pytest.mark.parametrize("file_name", ["rules-library.md", "fishbowl.md"])
def test_library_doctest_passes(file_name):
    result = doctest.testfile(str(DOCS_DIRECTORY / file_name), False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_documented_fishbowl_record_replays_to_documented_summary():
    page = (DOCS_DIRECTORY / "fishbowl.md").read_text("utf-8")
    record, summary = re.findall(r"```jsonl?\n(.*?)```", page, re.S)
    assert replay_record(io.BytesIO(record.encode()), "record").summary == json.loads(summary)
