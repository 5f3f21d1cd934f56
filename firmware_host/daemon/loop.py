"""The thread that owns the engine. It blocks on one queue until an input or a deadline.

edge -> gesture -> engine -> journal -> View -> OLED, strip, buzzer
"""

import os
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Protocol

from firmware_host.board.debounce import DebouncedEvent, Debouncer, Edge
from firmware_host.board.gestures import Press
from firmware_host.board.usb_keys import KeyEvent
from firmware_host.config import Config
from firmware_host.daemon.error_log import ErrorLog
from firmware_host.daemon.outputs import Outputs
from firmware_host.daemon.usb_buttons import UsbButtons
from firmware_host.decks.library import Library
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.health import HealthEvent
from firmware_host.devices.worker import wait_for_item
from firmware_host.engine.board_status import BoardStatus, PhoneServerState
from firmware_host.engine.boot import boot_engine
from firmware_host.engine.commands.base import (
    Command,
    CommandResult,
    RefreshDecks,
    SentCommand,
    execute_command,
)
from firmware_host.engine.context import Context, CurrentGame, StoredValues
from firmware_host.engine.decks import (
    get_required_decks,
    get_selected_decks,
    is_selection_requested,
)
from firmware_host.engine.engine import Engine
from firmware_host.engine.faults import INVALID_SETTINGS
from firmware_host.engine.journal_entries import GameStarted, JournalEntry, SettingChanged
from firmware_host.engine.party.join_code import generate_join_code
from firmware_host.engine.screen import Effect, PowerOff
from firmware_host.engine.sender import INTERNAL_SENDER
from firmware_host.engine.settings import BoardSettings
from firmware_host.engine.views import Cue
from firmware_host.games import registry
from firmware_host.render.fonts import find_unsupported_characters
from firmware_host.render.strip import get_earliest
from firmware_host.storage.faults import StorageFault
from firmware_host.storage.journal import Journal
from firmware_host.storage.library import LibraryReader
from firmware_host.storage.write_queue import UnsavedState

STORAGE_RETRY_SECONDS = 5.0
SHUTDOWN_DELAY_SECONDS = 2.5  # time to read the shutdown screen

Input = Edge | KeyEvent | HealthEvent | Command | SentCommand | None  # None only wakes the loop


class Observer(Protocol):
    """A callback that monitors the daemon, such as a watchdog."""

    def __call__(self, daemon: Daemon, now: float) -> float | None:
        """Called after every step; must not block. Return the deadline for the next step."""


class Daemon:
    """The event loop. If `threaded` is False, no threads start and the caller calls `run_step`."""

    def __init__(
        self,
        config: Config,
        state_dir: Path,
        *,
        clock: Callable[[], float] = time.monotonic,
        pin_factory: Any = None,
        threaded: bool = True,
        seed: int | None = None,
    ) -> None:
        self.observers: list[Observer] = []
        self.on_close: Callable[[], None] = lambda: None
        self.powering_off = False
        self.cue: Cue | None = None  # the sound of the last step
        self.effects: tuple[Effect, ...] = ()  # of the last step
        self.responses: list[CommandResult] = []  # to the last step's requests
        self._clock = clock
        self._default_settings = {"track": config.game.track, "language": config.game.language}
        self._has_fixed_seed = seed is not None
        self._inputs: SimpleQueue[Input] = SimpleQueue()
        self._requests: deque[tuple[float, SentCommand]] = deque()
        self._stop_at: float | None = None
        self._save_on_stop = True
        self._retry_at: float | None = None
        self._error_log = ErrorLog()
        self._usb_buttons = UsbButtons()
        self._library_reader = LibraryReader(
            state_dir, partial(self.post_event, RefreshDecks()) if threaded else None
        )

        with ExitStack() as resources:
            self._journal = Journal(
                state_dir, threaded=threaded, on_retry_due=partial(self.post_event, None)
            )
            resources.callback(self._journal.close)
            self.hardware = Hardware(
                config, self.post_event, clock=clock, pin_factory=pin_factory, threaded=threaded
            )
            resources.callback(self.hardware.close)
            self._debouncer = Debouncer(config.dial, self.hardware.read_levels(), clock())
            self._outputs = Outputs(
                config, self.hardware, self._debouncer, self._error_log.report_error
            )
            self.engine = self._boot_engine(config, seed)
            self._ensure_join_code()
            self._update_outputs(clock())
            self._resources = resources.pop_all()

    @property
    def unsaved_state(self) -> UnsavedState | None:
        """The journal entries that could not be written yet. Thread-safe."""
        return self._journal.unsaved_state

    def add_cleanup(self, callback: Callable[[], None]) -> None:
        """Have `close` call `callback`, after the game is saved."""
        self._resources.callback(callback)

    def post_event(self, item: Input) -> None:
        """Enqueue `item`. Thread-safe and signal-safe."""
        self._inputs.put(item)

    def stop(self, *, save: bool = True) -> None:
        """Request a stop. Thread-safe and signal-safe. `save=False` simulates a power cut."""
        self._save_on_stop, self._stop_at = save, float("-inf")
        self.post_event(None)

    def run(self) -> None:
        """Run the loop until it is stopped, then close."""
        try:
            deadline = self.run_step()
            while self._stop_at is None or self._clock() < self._stop_at:
                deadline = self.run_step(wait_for_item(self._inputs, deadline, self._clock))
        finally:
            self.close()

    def run_step(self, first_input: Input = None) -> float | None:
        """Process all queued inputs and update the outputs. Return the next step's deadline."""
        # Read before draining the queue, so no earlier edge stays queued.
        now = self._clock()
        self._handle_input(first_input, now)
        while not self._inputs.empty():
            self._handle_input(self._inputs.get(), now)
        self._dispatch_gestures(self._debouncer.flush_settled(now))
        # A bouncing press may predate a deadline, so advance only to the watermark.
        watermark = self._debouncer.get_watermark(now)
        if watermark > self.engine.context.now:
            self.engine = self.engine.advance_time(watermark)
        self.engine = self._usb_buttons.advance_time(watermark, self.engine)
        self._process_requests(watermark)

        self.cue = self._commit_effects(now)
        next_frame_at = self._update_outputs(now)
        return get_earliest(
            self._debouncer.deadline
            or get_earliest(self.engine.deadline, self._usb_buttons.deadline),
            next_frame_at,
            self._retry_at,
            self._stop_at,
            self.hardware.poll(now),
            *(observer(self, now) for observer in self.observers),
        )

    def close(self) -> None:
        with self._resources:
            self.on_close()
            if self._save_on_stop:
                self._save_on_stop = False
                self.engine = self.engine.advance_time(self._clock()).pause_timer()
                self._commit_effects(self._clock())
                self._journal.retry_pending()

    def _boot_engine(self, config: Config, seed: int | None) -> Engine:
        saved = self._journal.saved_state
        self._header = saved.game.header if saved.game else {}
        # Resuming needs the saved game's decks, so wait until they are loaded.
        self._library_reader.get_snapshot(self._header.get("decks", ()), wait=True)
        tv_only = not config.oled.fitted  # the web pages are then the only display
        context = Context(
            registry.GAMES,
            self._get_library(saved.settings),
            seed=_generate_seed() if seed is None else seed,
            now=self._clock(),
            stored=StoredValues(self._default_settings, saved.settings, saved.marks),
            current=CurrentGame(attachments=self._journal.saved_attachments),
            status=BoardStatus(
                faults=self._debouncer.held_buttons,
                absent_parts=config.get_absent_parts(),
                phones=PhoneServerState(enabled=config.web.at_start or tv_only, always_on=tv_only),
                find_unsupported_characters=find_unsupported_characters,
            ),
        )
        is_first_boot = not (saved.settings or saved.game or config.game.language)
        return replace(
            boot_engine(context, saved.game, saved.party, ask_language=is_first_boot),
            report_error=self._error_log.report_error,
        )

    def _ensure_join_code(self) -> None:
        if not (context := self.engine.context).party.join_code:
            self.engine = replace(
                self.engine, context=context.with_party(join_code=generate_join_code())
            )

    def _handle_input(self, item: Input, now: float) -> None:
        match item:
            case Edge() | KeyEvent():
                self._dispatch_gestures(self._debouncer.feed_edge(item))
            case HealthEvent(device, fault):
                self.engine = self.engine.with_fault(device, fault is not None)
            case Command():
                self._requests.append((now, SentCommand(item, INTERNAL_SENDER)))
            case SentCommand():
                self._requests.append((now, item))

    def _process_requests(self, watermark: float) -> None:
        """Apply requests queued up to `watermark`, so that none overtakes a bouncing press."""
        self.responses = []
        while self._requests and self._requests[0][0] <= watermark:
            self._reload_external_changes()
            self.responses.append(execute_command(*self._requests.popleft()[1], self.engine))
            self.engine = self.responses[-1].engine

    def _dispatch_gestures(self, gestures: list[DebouncedEvent]) -> None:
        for gesture in gestures:
            if isinstance(gesture, Press) or (isinstance(gesture, KeyEvent) and gesture.down):
                self._reload_external_changes()
            if isinstance(gesture, KeyEvent):
                self.engine = self._usb_buttons.handle_key_event(gesture, self.engine)
            else:
                self.engine = self.engine.handle_gesture(gesture)

    def _reload_external_changes(self) -> None:
        """Reload the settings and decks, which the `pin` and `deck` commands may have changed."""
        changed_settings = None if self.engine.effects else self._journal.poll_external_settings()
        settings = (
            self.engine.context.stored.settings if changed_settings is None else changed_settings
        )
        self.engine = self.engine.with_stored(settings=settings)
        self._refresh_library()

    def _refresh_library(self) -> None:
        context = self.engine.context
        library = self._get_library(context.stored.settings, *get_selected_decks(context))
        self.engine = self.engine.with_context(library=library)

    def _get_library(self, settings: Mapping[str, Any], *selected_decks: str) -> Library:
        decks = [
            *selected_decks,
            *get_required_decks(BoardSettings.decode(self._default_settings, settings)),
            *self._header.get("decks", ()),
        ]
        return self._library_reader.get_snapshot(decks)

    def _commit_effects(self, now: float) -> Cue | None:
        """Write the engine's journal entries before they are displayed. Return the cue to play."""
        self._ensure_join_code()
        self.engine, effects = self.engine.drain_effects()
        self.effects = effects
        cue = next((effect for effect in reversed(effects) if isinstance(effect, Cue)), None)
        if entries := [effect for effect in effects if isinstance(effect, JournalEntry)]:
            if cue:  # the flash and the click must not wait for a slow disk
                self._outputs.update_strip(self._view._replace(flash=self.engine.flash), now)
                self._play_cue(Cue.CLICK)
            self._journal.write(entries)
            cue = None if cue is Cue.CLICK else cue
        if cue is Cue.WIN:
            self._journal.update_copy()
        for started in (effect for effect in effects if isinstance(effect, GameStarted)):
            self._header = started.header
            if not self._has_fixed_seed:
                # A past game's record exposes its seed, which must not predict the next deal.
                self.engine = self.engine.with_context(seed=_generate_seed())
        self._update_storage_status(now)
        # The default deck depends on the players' languages, and so changes without a setting.
        has_new_settings = any(isinstance(effect, SettingChanged) for effect in effects)
        if has_new_settings or not is_selection_requested(self.engine.context):
            self._refresh_library()
        invalid_keys = BoardSettings.find_invalid_keys(self.engine.context.stored.settings)
        self.engine = self.engine.with_fault(INVALID_SETTINGS, bool(invalid_keys))
        if any(isinstance(effect, PowerOff) for effect in effects):
            self.powering_off, self._stop_at = True, now + SHUTDOWN_DELAY_SECONDS
        return cue

    def _update_storage_status(self, now: float) -> None:
        """Retry the journal's pending work if it is due, and pass its faults to the engine."""
        if self._journal.is_retry_due or (self._retry_at is not None and now >= self._retry_at):
            self._retry_at = None
            self._journal.retry_pending()
        if self._journal.has_pending_work and self._retry_at is None:
            self._retry_at = now + STORAGE_RETRY_SECONDS
        for fault in StorageFault:
            self.engine = self.engine.with_fault(fault, fault is self._journal.fault)
        for deck_store in (self._journal.deck_store, self._library_reader.deck_store):
            if deck_store.warnings:  # shows the notification; the next step clears the fault
                deck_store.warnings.clear()
                self.engine = self.engine.with_fault(StorageFault.RECOVERED, True)

    def _update_outputs(self, now: float) -> float | None:
        """Update the strip, the buzzer, then the slower OLED. Return the next LED frame's time."""
        self._view = self.engine.get_strip_view()
        next_frame_at = self._outputs.update_strip(self._view, now)
        if self.cue:
            self._play_cue(self.cue)
        self._outputs.update_oled(self.engine.get_view())
        return next_frame_at

    def _play_cue(self, cue: Cue) -> None:
        if self.engine.context.board_settings.sound:
            self._outputs.play_cue(cue)


def _generate_seed() -> int:
    return int.from_bytes(os.urandom(4))
