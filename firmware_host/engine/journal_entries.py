"""The entries that the engine writes to the journal, and the state restored after a restart."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from firmware_host.engine.party.state import PartyState
from firmware_host.rules.referee import Line


class GameStarted(NamedTuple):
    """Closes the previous game and opens a new one, to which subsequent entries belong."""

    header: Line


class HeaderChanged(NamedTuple):
    """Updates keys of the open game's header that the rules do not read. None deletes a key."""

    changes: Line


class MovePlayed(NamedTuple):
    """Appends `line` to the record and clears the `TurnProgress`."""

    line: Line


class MoveUndone(NamedTuple):
    """Removes the record's last line and clears the `TurnProgress`."""


class TurnProgress(NamedTuple):
    """The state of the current turn. Excluded from the record, because it may contain a secret."""

    progress: Line


class AttachmentSaved(NamedTuple):
    """Stores `content` with the open game, replacing any attachment `name`.

    Undo does not remove it.
    """

    name: str
    content: bytes


class GameClosed(NamedTuple):
    """Closes the open game, finished or not, so that it is not offered for resuming."""

    erase: bool = False


class PartySaved(NamedTuple):
    """Replaces the stored party, which no backup or copy includes. None deletes it."""

    party: PartyState | None


class SettingChanged(NamedTuple):
    """Sets `key` to `value`, which must be JSON-serialisable."""

    key: str
    value: Any


class MarksAdded(NamedTuple):
    """Adds `keys` to the set named `kind`, which persists across games (e.g. the dealt terms)."""

    kind: str
    keys: frozenset[str]


class MarksRemoved(NamedTuple):
    kind: str
    keys: frozenset[str]


JournalEntry = (
    GameStarted
    | HeaderChanged
    | MovePlayed
    | MoveUndone
    | TurnProgress
    | AttachmentSaved
    | GameClosed
    | PartySaved
    | SettingChanged
    | MarksAdded
    | MarksRemoved
)


class SavedGame(NamedTuple):
    header: Line
    lines: tuple[Line, ...] = ()  # excludes undone lines
    progress: Line | None = None


class SavedState(NamedTuple):
    game: SavedGame | None  # the newest game, unless it was closed
    settings: Mapping[str, Any]
    marks: Mapping[str, frozenset[str]]
    party: PartyState | None = None
