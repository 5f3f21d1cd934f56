"""The real daemon and drivers on virtual hardware, with a fake clock."""

import json
import logging
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from PIL import Image

from firmware_host.api.testing._pixels import image_contains_text
from firmware_host.board.gestures import TEAM_BUTTONS, Button
from firmware_host.config import Config
from firmware_host.daemon.loop import Daemon
from firmware_host.devices.colour import PixelEncoder
from firmware_host.engine.commands.base import Command, SentCommand
from firmware_host.engine.commands.moves import InvokeAction
from firmware_host.engine.commands.phone import TakeSeat
from firmware_host.engine.commands.session import AdmitBrowser
from firmware_host.engine.journal_entries import SavedGame
from firmware_host.engine.match import MatchScreen
from firmware_host.engine.pages.engine_pages import EnginePages, get_person_viewer
from firmware_host.engine.sender import Sender
from firmware_host.engine.viewer import TV_VIEWER
from firmware_host.engine.views import RGB, ListView, View
from firmware_host.render.oled import render_oled
from firmware_host.render.palette import BACKGROUND_LEVEL, TEAM_COLOURS
from firmware_host.storage import database, history
from firmware_host.storage.records import ScoredRecord, score_record
from firmware_host.virtual.board import VirtualBoard
from firmware_host.web.encoding import encode_json

RED, DIAL, BACK = Button.RED, Button.DIAL, Button.BACK
BLUE, ORANGE, WHITE, PINK = range(4)


class BoardHarness:
    """Drives the virtual contacts, and reads back the emulated OLED and strip."""

    daemon: Daemon  # set by `power_on`

    def __init__(
        self,
        state_dir: Path,
        config: Config | None = None,
        *,
        bouncing: bool = True,
        seed: int = 1,
        language: str | None = "en",
    ) -> None:
        self.now = 1000.0
        self.state_dir = state_dir
        self.seed = seed
        self.beep_times: list[float] = []  # when the buzzer turned on
        self.step_callbacks: list[Callable[[], object]] = []  # called after every daemon step
        # If True, a screen's exception is only logged, as in production.
        self.suppress_errors = False
        self._has_daemon = False
        self._bounce_rng = random.Random(seed) if bouncing else None
        self._stack = ExitStack()
        config = config or Config()
        # If the language is None, the board prompts for one at first boot.
        game = replace(config.game, language=config.game.language or language)
        self.hardware = self._stack.enter_context(
            VirtualBoard(replace(config, game=game), lambda: self.now)
        )
        self.config = self.hardware.config  # passed to the daemon
        self.hardware.on_change = self._record_beep
        self._was_buzzing = False
        daemon_log = logging.getLogger("firmware_host.daemon.error_log")
        daemon_log.addFilter(self._reraise_logged_error)
        self._stack.callback(daemon_log.removeFilter, self._reraise_logged_error)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._stack:
            if self._has_daemon:
                self.daemon.close()

    # Power and time

    def power_on(self) -> Self:
        self.daemon = Daemon(
            self.config,
            self.state_dir,
            clock=lambda: self.now,
            pin_factory=self.hardware.pin_factory,
            threaded=False,
            seed=self.seed,
        )
        self._has_daemon = True
        defaults = {**self.daemon.engine.context.stored.defaults, **self._get_default_settings()}
        self.daemon.engine = self.daemon.engine.with_stored(defaults=defaults)
        self.advance_clock(0.1)
        return self

    def cut_power(self) -> None:
        """Stop without saving, reset the clock, and power on again."""
        self.daemon.stop(save=False)
        self.daemon.close()
        self.now = 500.0
        self.power_on()

    def advance_clock(self, seconds: float) -> None:
        end = self.now + seconds
        while True:
            deadline = self.daemon.run_step()
            for callback in self.step_callbacks:
                callback()
            if self.now >= end:
                return
            self.now = end if deadline is None else min(max(deadline, self.now + 1e-6), end)

    # Input

    def set_contact(self, button: Button | int, *, closed: bool) -> None:
        """Open or close a switch, with up to six bounce edges in the first 3 ms."""
        button = button if isinstance(button, Button) else TEAM_BUTTONS[button]
        for _ in range(self._bounce_rng.randint(0, 3) if self._bounce_rng else 0):
            for high in (not closed, closed):
                self.hardware.set_line(button, high)
                self.now += 0.0005
        self.hardware.set_line(button, not closed)

    def press_button(
        self, button: Button | int, *, hold_seconds: float = 0.06, wait_seconds: float = 0.44
    ) -> None:
        """Press and release `button`. The default 0.5 s total exceeds the double-tap window."""
        started_at = self.now
        self.set_contact(button, closed=True)
        self.advance_clock(started_at + hold_seconds - self.now)
        self.set_contact(button, closed=False)
        self.advance_clock(started_at + hold_seconds + wait_seconds - self.now)

    @contextmanager
    def hold_button(self, button: Button | int) -> Iterator[None]:
        self.set_contact(button, closed=True)
        self.advance_clock(0.1)
        yield
        self.set_contact(button, closed=False)
        self.advance_clock(0.4)

    def turn_dial(self, clicks: int) -> None:
        for _ in range(abs(clicks)):
            self.hardware.turn_dial(1 if clicks > 0 else -1)
            self.advance_clock(0.05)

    def select_rows(self, *labels: str) -> None:
        """Dial to the row with each of `labels` in order, and confirm it."""
        for label in labels:
            list_view = self.view.oled_view.picture
            assert isinstance(list_view, ListView), (
                f"cannot select {label!r}: not a list: {self.view.oled_view}"
            )
            row_index = [row[0] for row in list_view.rows].index(label)
            self.turn_dial(row_index - list_view.selected_index)
            self.press_button(RED)

    def select_from_menu(self, *labels: str) -> None:
        self.press_button(BACK, hold_seconds=1.0)
        self.select_rows(*labels)

    # Phones and the TV, without a web server

    def join_phone(self, name: str, seat: int | None) -> None:
        """Seat the person `name`, who has a phone. Between games, `seat` is a team."""
        self._send_command(AdmitBrowser(name), name)
        self._send_command(TakeSeat(name, seat), name)

    def get_page(self, name: str | None = None, *, is_peeking: bool = False) -> Any:
        """Return the JSON that the game's script gets on the phone of `name`, or else on the TV.

        Return None if that viewer sees no game.
        """
        engine = self.daemon.engine
        person = engine.context.party.people.find_by_phone(name) if name else None
        assert person or not name, f"{name!r} has not joined; call join_phone first"
        viewer = get_person_viewer(person) if person else TV_VIEWER
        page = EnginePages(engine).get_page(viewer, is_peeking=is_peeking)
        return json.loads(encode_json(page.merge_fields())) if page else None

    def tap_action(self, name: str, action_id: str) -> None:
        """Invoke `action_id` from the phone of `name`. Raises `ActionRejectedError` if refused."""
        state_version = EnginePages(self.daemon.engine).state_version
        self._send_command(InvokeAction(action_id, state_version), name)

    def _send_command(self, command: Command, phone: str) -> None:
        self.daemon.post_event(SentCommand(command, Sender(phone)))
        self.daemon.run_step()
        (response,) = self.daemon.responses
        self.advance_clock(0.5)
        if response.rejection:
            raise response.rejection

    # Output

    @property
    def view(self) -> View:
        return self.daemon.engine.get_view()

    @property
    def screen_name(self) -> str:
        return type(self.daemon.engine.screen).__name__

    @property
    def game(self) -> Any:
        """The referee's state of the match on the board."""
        screen = self.daemon.engine.screen.base_screen
        assert isinstance(screen, MatchScreen), f"{type(screen).__name__} has no match"
        return screen.match.game

    def get_oled_image(self) -> Image.Image:
        image = self.hardware.oled.get_image()
        truncated_texts = render_oled(self.view).truncated_texts
        assert not truncated_texts, f"text does not fit: {truncated_texts}"
        return image

    def is_text_displayed(self, text: str) -> bool:
        """Return whether `text` appears on one line in the OLED's pixels, in any font."""
        return image_contains_text(self.get_oled_image(), text)

    def get_piece_positions(self) -> dict[int | None, int]:
        """Return each team's position. Sample for 1 s, because pieces on one LED alternate."""
        self.advance_clock(5.5)
        positions: dict[int | None, int] = {}
        for _ in range(4):
            positions |= {team: position for position, team in self.get_lit_pieces().items()}
            self.advance_clock(0.25)
        return positions

    def get_lit_pieces(self) -> dict[int, int | None]:
        """Return the team by position for each LED above the maximum background level."""
        threshold = 255 * self.hardware.config.strip.brightness * (BACKGROUND_LEVEL + 0.15) ** 2.2
        leds = enumerate(self.hardware.strip.leds)
        return {
            position: self.match_team_colour(led) for position, led in leds if max(led) > threshold
        }

    def match_team_colour(self, led: RGB) -> int | None:
        if not any(led):
            return None

        def get_distance(team: int) -> float:
            encoded = PixelEncoder(Config().strip).encode_frame(
                [TEAM_COLOURS[team]] + [(0, 0, 0)] * 33
            )[:3]
            return sum(
                abs(a / max(led) - b / max(encoded)) for a, b in zip(led, encoded, strict=True)
            )

        return min(range(len(TEAM_COLOURS)), key=get_distance)

    def load_record(self) -> SavedGame:
        """Return the newest record, even of a game that the history omits."""
        with database.open_for_command(self.state_dir) as db:
            _game_id, game = next(history.iter_newest_first(db))
        return game.to_saved_game()._replace(progress=None)

    def replay_record(self) -> ScoredRecord:
        game = self.load_record()
        return score_record(game.header, game.lines)

    def _get_default_settings(self) -> dict[str, object]:
        return {}

    def _reraise_logged_error(self, record: logging.LogRecord) -> bool:
        if record.exc_info and record.exc_info[1] and not self.suppress_errors:
            raise record.exc_info[1]
        return True

    def _record_beep(self) -> None:
        if self.hardware.is_buzzer_on and not self._was_buzzing:
            self.beep_times.append(self.now)
        self._was_buzzing = self.hardware.is_buzzer_on
