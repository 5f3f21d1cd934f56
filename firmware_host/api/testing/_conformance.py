"""The conformance test: plays any game at random, and checks what must hold for all games."""

import random
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from firmware_host.api._definition import GameDefinition
from firmware_host.api.testing._harness import BACK, DIAL, RED, BoardHarness
from firmware_host.api.testing._secrets import find_leaks
from firmware_host.decks.shipped import FAMILY, load_shipped_deck
from firmware_host.engine.game_listing import GameListing
from firmware_host.engine.match import Match, MatchScreen
from firmware_host.engine.screen import ActionRejectedError, SetAdultUnlocked
from firmware_host.engine.screens.home import HomeScreen, ResumeScreen, is_game_over
from firmware_host.games import registry
from firmware_host.render.icons import find_duplicate_icons

PLAYER_NAMES = ("Ann", "Ben", "Cem", "Dot")
MAX_SETUP_STEPS = 200
SETUP_ATTEMPT_STEPS = 20  # the first attempt presses only red
RESTART_INTERVAL_STEPS = 40
SEED_OFFSET = 1_928_374_650  # so that the seed's digits do not occur in a page by chance
REPORTED_INPUT_COUNT = 12


def check_conformance(
    game_name: str, state_dir: Path, *, seed: int = 1, step_count: int = 200
) -> None:
    """Play the installed game `game_name` with `step_count` random inputs.

    Raises `AssertionError`, or the game's own exception, with the last inputs as a note.
    """
    errors = [error.cause for error in registry.check_games() if error.game_name == game_name]
    assert not errors, f"{game_name!r} cannot be loaded: {'; '.join(errors)}"
    listing = registry.get_listing(game_name)
    assert listing, f"{game_name!r} is not installed; run `pip install --editable .`"
    _check_assets(game_name, listing.load())
    with BoardHarness(state_dir, seed=SEED_OFFSET + 1000 * seed) as board:
        player = _RandomPlayer(board.power_on(), listing, random.Random(seed))
        try:
            player.play_steps(step_count)
        except Exception as error:
            error.add_note(f"The last inputs with seed={seed}: {', '.join(player.last_inputs)}")
            raise


def _check_assets(game_name: str, definition: GameDefinition) -> None:
    directory = definition.pages.static_directory
    for file_name in (f"{game_name}.js", f"{game_name}.css"):
        assert (directory / file_name).is_file(), f"{directory} has no {file_name}"
    prefixes = (f"{game_name}.", f"{game_name}-", ".")
    misnamed_files = [
        path.name for path in directory.iterdir() if not path.name.startswith(prefixes)
    ]
    assert not misnamed_files, f"{misnamed_files} are not served without the prefix {prefixes[1]!r}"
    if art_file := definition.renderers.art_file:
        duplicates = find_duplicate_icons(art_file)
        assert not duplicates, f"{art_file} reuses the icon names {duplicates}"


class _RandomPlayer:
    def __init__(
        self, board: BoardHarness, listing: GameListing[GameDefinition], rng: random.Random
    ) -> None:
        self.last_inputs = deque[str](maxlen=REPORTED_INPUT_COUNT)
        self._board, self._listing, self._rng = board, listing, rng
        self._terms = {term.text for term in load_shipped_deck(FAMILY).terms}

    def play_steps(self, step_count: int) -> None:
        has_moved = False
        for step in range(1, step_count + 1):
            if not self._find_match():
                self._start_match()
            self._send_random_input()
            self._check_outputs()
            if match := self._find_match():
                has_moved |= match.line_count > 0
                if step % RESTART_INTERVAL_STEPS == 0:
                    self._check_restart()
        assert has_moved, f"no move was played in {step_count} random inputs"

    def _find_screen(self) -> MatchScreen[Any] | None:
        screen = self._board.daemon.engine.screen.base_screen
        if isinstance(screen, MatchScreen) and screen.match.header["game"] == self._listing.name:
            return screen
        return None

    def _find_match(self) -> Match[Any] | None:
        screen = self._find_screen()
        return screen.match if screen else None

    def _start_match(self) -> None:
        """Open the setup, and prefer red until a match starts. Then seat the phones."""
        daemon = self._board.daemon
        for step in range(MAX_SETUP_STEPS):
            if self._find_match():
                self._seat_phones()
                return
            if step % SETUP_ATTEMPT_STEPS == 0:
                unlock = SetAdultUnlocked(self._listing.adult)
                engine = daemon.engine.apply_transition(HomeScreen().with_effects(unlock))
                daemon.engine = engine.apply_transition(
                    HomeScreen().open_setup(self._listing, None, engine.context)
                )
                self._board.advance_clock(0.5)
            else:
                if step > SETUP_ATTEMPT_STEPS and self._rng.random() < 0.4:
                    self._board.turn_dial(self._rng.choice((-1, 1, 2)))
                self._board.press_button(RED)
            self._check_outputs()
        raise AssertionError(f"red and the dial start no match in {MAX_SETUP_STEPS} steps")

    def _seat_phones(self) -> None:
        for index, name in enumerate(PLAYER_NAMES):
            with suppress(ActionRejectedError):  # the game may have fewer seats
                self._board.join_phone(name, index % 2)

    def _send_random_input(self) -> None:
        board, rng = self._board, self._rng
        inputs: dict[str, tuple[float, Callable[[], None]]] = {  # by name: weight and function
            "red": (10, lambda: board.press_button(RED, wait_seconds=rng.choice((0.05, 0.5, 0.5)))),
            "dial turn": (4, lambda: board.turn_dial(rng.choice((-2, -1, 1, 3)))),
            "dial press": (3, lambda: board.press_button(DIAL)),
            "back": (2, lambda: board.press_button(BACK)),
            "team button": (2, lambda: board.press_button(rng.randrange(4))),
            "phone tap": (4, self._tap_random_action),
            "wait": (1, lambda: board.advance_clock(rng.choice((1, 4, 15)))),
            "menu": (0.3, self._open_and_close_menu),
        }
        (name,) = rng.choices(list(inputs), [weight for weight, _send in inputs.values()])
        self.last_inputs.append(f"{name} on {board.screen_name}")
        inputs[name][1]()

    def _open_and_close_menu(self) -> None:
        self._board.press_button(BACK, hold_seconds=1.0)
        self._check_outputs()
        self._board.press_button(BACK)

    def _get_phone_pages(self) -> dict[str, Any]:
        people = self._board.daemon.engine.context.party.people.members
        pages = {
            person.name: self._board.get_page(person.phone) for person in people if person.phone
        }
        return {name: page for name, page in pages.items() if page}

    def _tap_random_action(self) -> None:
        taps = [
            (name, action["id"])
            for name, page in self._get_phone_pages().items()
            for action in page["actions"]
        ]
        if taps:
            with suppress(ActionRejectedError):
                self._board.tap_action(*self._rng.choice(taps))

    def _check_outputs(self) -> None:
        """Render the OLED and every page. The harness raises any exception that they log."""
        self._board.get_oled_image()
        if not (screen := self._find_screen()):
            return
        for name, page in self._get_phone_pages().items():
            id_counts = Counter(action["id"] for action in page["actions"])
            assert max(id_counts.values(), default=1) == 1, f"{name} has duplicate ids: {id_counts}"
        context = self._board.daemon.engine.context
        leak = next(find_leaks(self._listing.load().pages, screen, context, self._terms), None)
        assert not leak, f"on {type(screen).__name__}, {leak}"

    def _check_restart(self) -> None:
        """Check that the record replays to the match's result, and that a restart restores it."""
        board, match = self._board, self._find_match()
        assert match
        if board.daemon.engine.context.game is None:  # the game has ended and was erased
            return
        expected = match.flow.rules.summary(match.game)
        assert {"turn", "winner"} <= expected.keys(), f"summary lacks turn or winner: {expected}"
        replayed = board.replay_record().summary
        assert replayed == expected, (
            f"the record replays to {replayed}, but the board has {expected}"
        )
        was_over = is_game_over(board.daemon.engine.screen)
        self.last_inputs.append("power cut")
        board.seed += 1  # a real board generates a new seed at every start
        board.cut_power()
        engine = board.daemon.engine
        assert isinstance(engine.screen, ResumeScreen), "the game is not offered after a restart"
        self._check_outputs()
        board.daemon.engine = engine.apply_transition(
            engine.screen.resume_transition.with_effects(SetAdultUnlocked(self._listing.adult))
        )
        assert board.game == match.game, f"a restart changed {match.game} to {board.game}"
        assert is_game_over(board.daemon.engine.screen) or not was_over, "a restart undid the end"
        board.advance_clock(0.5)
