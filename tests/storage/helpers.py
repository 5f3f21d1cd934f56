"""Helpers for storage tests: a minimal game, sample journal entries, and disk fault injection."""

import io
import os
import resource
import signal
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

from firmware_host import cli
from firmware_host.engine.game_listing import Audience, GameListing
from firmware_host.engine.journal_entries import (
    GameStarted,
    MarksAdded,
    MovePlayed,
    SettingChanged,
    TurnProgress,
)
from firmware_host.games import registry
from firmware_host.rules.referee import Illegal, parse_int_field
from firmware_host.storage.journal import Journal

NOBODY_UID = 65534
RACE_HEADER = {"game": "race", "teams": 2}


def register_race_game(monkeypatch):
    """Register a game in which teams alternate until one reaches 10.

    Storage needs only a listing.
    """

    def apply_line(state, line):
        if summarize_state(state)["winner"] is not None:
            raise Illegal("the race is over")
        return (*state, parse_int_field(line, "steps"))

    def summarize_state(state):
        positions = [sum(state[0::2]), sum(state[1::2])]
        winner = next((team for team in (0, 1) if positions[team] >= 10), None)
        turn = len(state) % 2 if winner is None else None
        return {"positions": positions, "turn": turn, "winner": winner}

    rules = SimpleNamespace(
        from_header=lambda header: (), apply_line=apply_line, summary=summarize_state
    )
    game = SimpleNamespace(
        flow=SimpleNamespace(rules=rules, resolve_header=lambda header, lines: header),
        get_seat_label=None,
        public_record_keys=frozenset({"teams", "steps"}),
    )
    listings = (
        GameListing("race", "Race", lambda: game, Audience.EVERYONE, erase_on_close=False),
        GameListing("dare", "Dare", lambda: game, Audience.ADULTS, erase_on_close=True),
    )
    monkeypatch.setattr(registry, "GAMES", registry.GAMES + listings)


def make_move(steps, **extra_fields):
    return MovePlayed({"steps": steps, **extra_fields})


SAMPLE_ENTRIES = [
    *(GameStarted(RACE_HEADER), make_move(10)),
    *(GameStarted(RACE_HEADER | {"names": ["Owls", "Füchse"]}), make_move(3, term="Gießkanne")),
    TurnProgress({"card": "top secret"}),
    SettingChanged("muted", True),
    MarksAdded("dealt", frozenset({"Gießkanne", "kite"})),
]


def write_entries(state_dir, *entries):
    with closing(Journal(state_dir)) as journal:
        journal.write(entries)
        assert journal.fault is None


def load_saved_state(state_dir):
    with closing(Journal(state_dir)) as journal:
        return journal.saved_state


def read_files(directory):
    return {
        str(path.relative_to(directory)): path.read_bytes()
        for path in directory.rglob("*")
        if path.is_file()
    }


def read_all_bytes(directory):
    return b"".join(read_files(directory).values())


def overwrite_bytes(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def create_cli_runner(monkeypatch, capsys):
    """Return a function that runs `partyboard ARGS...` and returns its status and output."""

    def run_command(*args, stdin_text=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin_text))
        status = cli.main(list(map(str, args)))
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run_command


@contextmanager
def make_read_only(directory):
    """Make `directory` read-only.

    Root ignores permissions, so switch the effective UID to nobody.
    """
    paths = [directory, *directory.rglob("*")]
    for path in paths:
        path.chmod(0o555 if path.is_dir() else 0o444)
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(NOBODY_UID)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)
        for path in filter(Path.exists, paths):
            path.chmod(0o755 if path.is_dir() else 0o644)


@contextmanager
def limit_file_size(max_bytes):
    """Set RLIMIT_FSIZE, so that the kernel rejects any write beyond offset `max_bytes`."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (max_bytes, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
