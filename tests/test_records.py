import io
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.storage import records
from firmware_host.util.errors import InputError
from tests.soak import record_fuzz
from tests.storage import helpers

HEADER = '{"game": "race", "teams": 2, "names": ["Owls", "Füchse"]}\n'
RECORD = HEADER + '{"steps": 3, "term": "a\u2028[{"}\n{"steps": 10}\n'
SUMMARY = {"positions": [3, 10], "turn": None, "winner": 1}


@pytest.fixture(autouse=True)
def race_game(monkeypatch):
    helpers.register_race_game(monkeypatch)


@pytest.fixture
def partyboard(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good").write_text(RECORD, encoding="utf-8")
    return helpers.create_cli_runner(monkeypatch, capsys)


def replay_data(data):
    return records.replay_record(
        io.BytesIO(data.encode() if isinstance(data, str) else data), "game"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n", " \t\n\n"])
@pytest.mark.parametrize("trim", [str, str.rstrip])
def test_record_parses_with_any_encoding_and_line_ending(encoding, ending, trim):
    result = replay_data(trim(RECORD.replace("\n", ending)).encode(encoding))
    assert (result.summary, result.standing) == (SUMMARY, "Füchse won")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"steps": NaN}', "NaN is not a number"),
        ('{"x": -Infinity}', "-Infinity is not a number"),
        ('{"x": 1e999}', "too large"),
        ('{"steps": ' + "9" * 5000 + "}", "at most 40 digits"),
        ('{"steps": 1, "steps": 2}', '"steps" stands twice'),
        ('{"x": ' + "[" * 100_000, "nested more than 16"),
        ("// the second half", "cannot hold comments"),
        ('{"steps": 1, }', "remove the comma"),
        ("[1]", "one JSON object"),
        ("{'steps': 1}", "straight double quotes"),
        ('{"foul": True}', "lower case"),
        ('{"seconds": 12,5}', "decimals with a point"),
        ('{"steps": 1} {"steps": 1}', "one whole object on each line"),
        ("{", "one whole object on each line"),
        ('{"steps": "one"}', "must be a whole number"),
    ],
    ids=lambda text: text[:25],
)
def test_invalid_line_error_counts_blank_lines(line, cause):
    with pytest.raises(InputError, match=rf"^game, line 3: .*{cause}"):
        replay_data(f"{HEADER}\r\n{line}\n")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("\n \n", "game: it is empty"),
        ('{"steps": 1}', 'line 1: "game" is missing'),
        ('{"game": "../os"}', 'line 1: unknown game "../os"'),
        (RECORD + '{"steps": 1}', "line 4: the race is over"),
        (b"\n" + HEADER.encode("cp1252"), "line 2: this is not UTF-8"),
        (bytes(records.MAX_RECORD_BYTES + 1), "at most 8 MiB"),
        ('{"game": [' + "{}," * 40_000 + "0]}", "line 1: a line may have at most 100,000 char"),
        ("{}\n" * (records.MAX_LINE_COUNT + 1), "at most 100,000 lines"),
    ],
    ids=lambda text: ascii(text[:25]),
)
def test_invalid_record_error_states_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        replay_data(data)


@given(st.dictionaries(st.text(), st.text() | st.integers(-(2**64), 2**64) | st.none()))
def test_line_round_trips(line):
    assert records.parse_line(records.serialize_record(line, []).rstrip("\n")) == line


def test_fuzzed_records_raise_only_expected_errors(monkeypatch):
    monkeypatch.undo()
    outcomes = record_fuzz.fuzz_records(1500)
    assert outcomes["scored"] > 50 and outcomes["refused"] > 500


def test_plain_output(partyboard):
    assert partyboard("replay", "good").out == (
        "good: Race, 2 moves, Füchse won\n  positions  3, 10\n"
    )


def test_replay_continues_after_unreadable_file(partyboard):
    result = partyboard("replay", "--json", "absent", ".", "good")
    assert (result.status, json.loads(result.out)) == (2, SUMMARY | {"file": "good"})
    assert result.err.splitlines() == [
        "partyboard: absent: cannot read it: No such file or directory",
        "partyboard: .: cannot read it: Is a directory",
    ]


def test_dash_reads_standard_input():
    command = [sys.executable, "-m", "firmware_host", "replay", "-"]
    result = subprocess.run(command, input=b'\n{"game": 1}', capture_output=True)
    assert result.returncode == 2
    assert b"standard input, line 2: unknown game 1" in result.stderr
