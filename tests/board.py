"""The public board harness, extended with shortcuts for Activity."""

from firmware_host.api import testing
from firmware_host.api.testing import BACK, BLUE, DIAL, ORANGE, PINK, RED, WHITE
from firmware_host.api.testing._pixels import image_contains_text
from firmware_host.engine.context import Context
from firmware_host.engine.party.participants import Participants, assign_seats, with_participants
from firmware_host.engine.team_lineup import get_players
from firmware_host.games import registry
from firmware_host.games.activity.flow import FLOW
from firmware_host.games.activity.lineup import seat_three_players
from firmware_host.games.activity.settings import LESSON_SHOWN_KEY
from firmware_host.storage.library import LibraryReader

__all__ = [
    "BACK",
    "BLUE",
    "DIAL",
    "ORANGE",
    "PINK",
    "RED",
    "WHITE",
    "BoardHarness",
    "build_activity_header",
    "create_context",
    "image_contains_text",
]

# Many tests start a game's flow directly, and loading the game registers its renderers.
for listing in registry.GAMES:
    listing.load()


def build_activity_header(context, **overrides):
    """Return the planned header with `overrides`, and with the people seated to match them."""
    header = with_participants(FLOW.plan_game(None, context).header, Participants()) | overrides
    if "people" in overrides:
        return header
    people = get_players(None, context, adult=bool(header.get("adult")))
    if header.get("three_players"):
        return with_participants(header, seat_three_players(people))
    seats = [(person, person.team) for person in people if person.team in range(header["teams"])]
    return with_participants(header, assign_seats(seats))


def create_context(state_dir, **fields):
    """Return a context for an engine without a daemon."""
    return Context(registry.GAMES, LibraryReader(state_dir).get_snapshot(()), **fields)


class BoardHarness(testing.BoardHarness):
    def __init__(self, *args, skip_lesson=True, **kwargs):
        super().__init__(*args, **kwargs)
        self.skip_lesson = skip_lesson  # if False, Activity's lesson precedes the first game

    def _get_default_settings(self):
        return {LESSON_SHOWN_KEY: self.skip_lesson}

    def start_game(self, **header):
        """Start Activity with `header` overrides, such as `positions`, bypassing setup."""
        engine = self.daemon.engine
        plan = FLOW.plan_game(None, engine.context)
        header = build_activity_header(engine.context, **header)
        library = LibraryReader(self.state_dir).get_snapshot(header.get("decks", ()))
        engine = engine.with_context(library=library)
        self.daemon.engine = engine.apply_transition(
            FLOW.start_match(header, engine.context, *plan.lines)
        )
        self.advance_clock(1.5)

    def prepare_turn(self):
        """Accept the default stack or mode, if prompted, and view the card."""
        if self.screen_name in ("StackSelectionScreen", "ModeSelectionScreen"):
            self.press_button(RED)
        self.press_button(DIAL)

    def play_turn(self, guesser=None, seconds=10):
        """Play a turn up to its result screen. If `guesser` is None, the timer expires."""
        self.prepare_turn()
        self.press_button(RED)
        if guesser is None:
            self.advance_clock(self.game.timer)
        else:
            self.advance_clock(seconds - 0.5)
            self.press_button(guesser)
        self.press_button(RED)

    @property
    def term(self):
        return self.daemon.engine.screen.base_screen.turn.term
