"""The interface between a game and the rest of the board; see docs/add-a-game.md."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from firmware_host.engine.context import Context
from firmware_host.engine.game_pages import (
    Pages,
)
from firmware_host.engine.game_report import GameReport
from firmware_host.engine.game_status import GameStatus
from firmware_host.engine.host_form import HostForm
from firmware_host.engine.journal_entries import SavedGame
from firmware_host.engine.match import Flow
from firmware_host.render.renderers import Renderers
from firmware_host.rules.referee import Line


@dataclass(frozen=True, kw_only=True)
class GameDefinition:
    flow: Flow[Any]
    renderers: Renderers
    pages: Pages[Any]
    host_form: HostForm | None = None
    # If None, the album lists only the players.
    build_report: Callable[[SavedGame], GameReport] | None = None
    # Called with the match's screen, for MQTT. If None, the referee's turn and winner are reported.
    build_status: Callable[[Any, Context], GameStatus] | None = None
    # Called with a header and a seat that no person occupies. If None, the seat has only a number.
    get_seat_label: Callable[[Line, int], str] | None = None
    # The keys that an adult game's record keeps when it is exported without passing the lock.
    public_record_keys: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        self.renderers.register_all()
