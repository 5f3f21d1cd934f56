"""The access policy: every decision about what a `Viewer` may see.

Each rule lists who is allowed, so a new kind of viewer or part of a view starts with no access.
Within a game, the game's `pages` decide which seat sees which secret.
"""

from collections.abc import Collection, Mapping
from enum import Enum, auto
from typing import Any

from firmware_host.engine.approval_request import ApprovalRequest, ApprovalScope
from firmware_host.engine.context import Context
from firmware_host.engine.engine import Engine
from firmware_host.engine.game_listing import GameListing, find_listing
from firmware_host.engine.journal_entries import SavedGame
from firmware_host.engine.lesson import find_open_lesson
from firmware_host.engine.match import MatchScreen
from firmware_host.engine.party.tally import find_album_game
from firmware_host.engine.screens.home import HomeScreen, is_game_over, is_in_children_game
from firmware_host.engine.screens.sign_up import find_open_sign_up
from firmware_host.engine.viewer import Viewer, ViewerKind
from firmware_host.rules.referee import Line


class ViewPart(Enum):
    PARTY = auto()  # seats, spectators and the tally
    PAGE = auto()  # the game's public page
    PRIVATE_PAGE = auto()  # the additions for the viewer's own seat
    LESSON = auto()
    LOBBY = auto()  # the viewer's own name, terms and opt-in
    APPROVALS = auto()
    SYSTEM = auto()  # the join code, the hotspot's password and the board's problems
    OLED_MIRROR = auto()
    DRAWING = auto()
    NOTIFICATION = auto()
    CUE = auto()
    STATUS = auto()  # the game's name, positions, turn, winner, timer and events; no other text
    HOST_CONTROLS = auto()  # the remote control, the settings, the roster and maintenance


_SHARED_PARTS = frozenset(
    {ViewPart.PARTY, ViewPart.PAGE, ViewPart.LESSON, ViewPart.DRAWING, ViewPart.NOTIFICATION}
)
_PARTS_BY_KIND = frozendict(
    {
        ViewerKind.TV: _SHARED_PARTS
        | {ViewPart.SYSTEM, ViewPart.OLED_MIRROR, ViewPart.CUE, ViewPart.APPROVALS},
        ViewerKind.PERSON: _SHARED_PARTS
        | {ViewPart.PRIVATE_PAGE, ViewPart.LOBBY, ViewPart.APPROVALS},
        ViewerKind.HOST: frozenset(
            {ViewPart.APPROVALS, ViewPart.NOTIFICATION, ViewPart.HOST_CONTROLS}
        ),
        ViewerKind.INTEGRATION: frozenset({ViewPart.STATUS}),
    }
)


def is_part_allowed(viewer: Viewer, part: ViewPart) -> bool:
    """Return whether the kind of `viewer` ever gets `part`. The rules below narrow this."""
    return part in _PARTS_BY_KIND.get(viewer.kind, ())


def can_use_host_controls(context: Context, viewer: Viewer) -> bool:
    """Any guest may open the host's page, but only the approved browser gets its controls."""
    return is_part_allowed(viewer, ViewPart.HOST_CONTROLS) and context.party.is_host(viewer.phone)


# The game on the board


def find_displayed_game(engine: Engine) -> GameListing[Any] | None:
    """Return the game whose match is on the board, or None if there is none or it is locked."""
    screen, context = engine.screen.base_screen, engine.context
    if not isinstance(screen, MatchScreen):
        return None
    # Read the header from the screen: the journal has none once an erased game is won.
    game = find_listing(screen.match.header, context.games)
    return game if game and (context.unlocked or not game.adult) else None


def is_game_in_progress(engine: Engine) -> bool:
    """Return whether there is an unfinished game, including one awaiting resume."""
    return engine.context.game is not None and not is_game_over(engine.screen)


def can_see_game(engine: Engine, viewer: Viewer) -> bool:
    """Return whether a match is on the board and `viewer` may see it."""
    game = find_displayed_game(engine)
    return game is not None and _is_admitted(game, engine, viewer)


def can_see_title(game: GameListing[Any], engine: Engine, viewer: Viewer) -> bool:
    """Return whether `viewer` may know that `game` is in progress or waiting to be resumed."""
    return not game.adult or can_see_game(engine, viewer)


def can_see_live_part(engine: Engine, viewer: Viewer, part: ViewPart) -> bool:
    """Return whether `viewer` gets a drawing, notification, cue or status that occurs now."""
    game = find_displayed_game(engine) or find_opt_in_offer(engine)
    return is_part_allowed(viewer, part) and (game is None or _is_admitted(game, engine, viewer))


def find_lesson_game(engine: Engine, viewer: Viewer) -> GameListing[Any] | None:
    """Return the game whose lesson `viewer` may read: that of the setup or of the match."""
    screen = engine.screen.base_screen
    if isinstance(screen, HomeScreen):
        game = screen.selected_game if find_open_lesson(engine.screen) else None
    else:
        game = find_displayed_game(engine)
    return game if game and _is_admitted(game, engine, viewer) else None


def can_see_oled(engine: Engine, viewer: Viewer) -> bool:
    """While the lock is open, the board's menus may name adult content."""
    return is_part_allowed(viewer, ViewPart.OLED_MIRROR) and (
        _is_shared_screen(viewer) or not engine.context.unlocked or can_see_game(engine, viewer)
    )


def can_see_approval_code(viewer: Viewer) -> bool:
    """The code proves presence at the board, so it never leaves the board's own computer."""
    return viewer.kind is ViewerKind.TV and viewer.is_local


def can_see_request(engine: Engine, viewer: Viewer, request: ApprovalRequest) -> bool:
    """Return whether `viewer` is shown `request`: its approvers are, and so is a TV."""
    if request.question.scope is ApprovalScope.BOARD:
        return False
    is_host = engine.context.party.is_host(viewer.phone)
    is_owner = viewer.person_id is not None and viewer.person_id == request.question.owner_id
    is_addressed = {
        ViewerKind.TV: True,
        ViewerKind.HOST: is_host,
        ViewerKind.PERSON: (is_owner or is_host) and viewer.phone != request.sender.phone,
    }.get(viewer.kind, False)
    if not (is_addressed and request.is_private):
        return is_addressed
    game = find_displayed_game(engine)
    return game is not None and game.adult and _is_admitted(game, engine, viewer)


def can_see_custom_team_names(engine: Engine) -> bool:
    """Custom team names may be adult jokes, so a children's game uses the colours."""
    return not is_in_children_game(engine.screen, engine.context)


def can_load_game_files(game: GameListing[Any], context: Context) -> bool:
    """Return whether the scripts and stylesheets of `game` are served."""
    return context.unlocked or not game.adult


# Opt-ins


def find_opt_in_offer(engine: Engine) -> GameListing[Any] | None:
    """Return the adult game that people can opt in to now, in its setup or during its match."""
    screen, context = engine.screen.base_screen, engine.context
    if isinstance(screen, HomeScreen):
        name = (
            context.access.sign_ups.game_name if find_open_sign_up(engine.screen, context) else None
        )
        return find_listing({"game": name}, context.games)
    game = find_displayed_game(engine)
    return game if game and game.adult else None


def find_required_opt_in(engine: Engine, viewer: Viewer) -> GameListing[Any] | None:
    """Return the adult game on offer if `viewer` has not opted in to it."""
    return None if _has_opted_in(engine, viewer) else find_opt_in_offer(engine)


def needs_opt_in(engine: Engine, viewer: Viewer) -> bool:
    return find_required_opt_in(engine, viewer) is not None


def _has_opted_in(engine: Engine, viewer: Viewer) -> bool:
    """A seat in the match counts as an opt-in, because nobody is seated without one."""
    context, opt_in_id = engine.context, viewer.person_id or viewer.phone
    if not isinstance(engine.screen.base_screen, MatchScreen):
        return opt_in_id in context.access.sign_ups.sides
    is_seated = context.participants.get_seat(viewer.person_id) is not None
    return is_seated or opt_in_id in context.party.adult_opt_ins


def _is_admitted(game: GameListing[Any], engine: Engine, viewer: Viewer) -> bool:
    """Return whether `viewer` may see `game`, which is being set up or played."""
    if viewer.kind is ViewerKind.INTEGRATION:
        return not game.erase_on_close and (engine.context.unlocked or not game.adult)
    if viewer.kind not in (ViewerKind.BOARD, ViewerKind.TV, ViewerKind.PERSON, ViewerKind.HOST):
        return False
    if not game.adult:
        return True
    return engine.context.unlocked and (_is_shared_screen(viewer) or _has_opted_in(engine, viewer))


def _is_shared_screen(viewer: Viewer) -> bool:
    """A TV page on a person's phone is not shared, so that person's opt-in applies to it."""
    return viewer.kind is ViewerKind.BOARD or (
        viewer.kind is ViewerKind.TV and (viewer.is_local or viewer.person_id is None)
    )


# Stored data


class RecordAccess(Enum):
    NONE = auto()  # the game is treated as if it did not exist
    REDACTED = auto()  # its result and `redact_record`, but no album
    FULL = auto()


_SHARED_RECORD_KEYS = frozenset({"game", "adult", "seed", "team_names", "people", "name", "seat"})


def is_adult_content_allowed(context: Context) -> bool:
    """Return whether the host's page may show adult decks and past adult games."""
    return context.unlocked and not (context.game and context.game.for_children)


def can_see_deck(context: Context, is_adult: bool) -> bool:
    return not is_adult or is_adult_content_allowed(context)


def is_in_history(*, is_erased_on_close: bool) -> bool:
    """A game that is erased on close is in no list, export or album, even while it is open."""
    return not is_erased_on_close


def get_record_access(viewer: Viewer, *, is_adult: bool, is_unlocked: bool) -> RecordAccess:
    """Return how much of a stored game `viewer` may read.

    For an export, `is_unlocked` means that its user has passed the lock's check.
    """
    if viewer.kind not in (ViewerKind.HOST, ViewerKind.EXPORT):
        return RecordAccess.NONE
    if is_unlocked or not is_adult:
        return RecordAccess.FULL
    return RecordAccess.REDACTED if viewer.kind is ViewerKind.EXPORT else RecordAccess.NONE


def redact_record(record: SavedGame, game_keys: Collection[str]) -> SavedGame:
    """Return `record` with only `game_keys` and the keys that all games share, at any depth."""
    allowed_keys = _SHARED_RECORD_KEYS.union(game_keys)

    def redact_value(value: Any) -> Any:
        if isinstance(value, Mapping):
            return redact_line(value)
        return list(map(redact_value, value)) if isinstance(value, list) else value

    def redact_line(line: Line) -> Line:
        return {key: redact_value(value) for key, value in line.items() if key in allowed_keys}

    return SavedGame(redact_line(record.header), tuple(map(redact_line, record.lines)))


def can_download_album(engine: Engine, viewer: Viewer) -> bool:
    """Return whether `viewer` may download the album of the party's last won game.

    An adult album requires an open lock, and that `viewer` played or is watching that game.
    """
    game = find_album_game(engine.context.party.tally)
    if game is None or viewer.kind not in (ViewerKind.PERSON, ViewerKind.TV):
        return False
    if not game.adult:
        return True
    is_watching = game.is_current and can_see_game(engine, viewer)
    return (
        engine.context.unlocked
        and viewer.person_id is not None
        and (is_watching or viewer.person_id in game.player_ids)
    )


def can_see_gallery(engine: Engine, viewer: Viewer) -> bool:
    """A TV gets the drawings of the game that it shows, even if it may not have the album."""
    game = find_album_game(engine.context.party.tally)
    is_displayed = game is not None and game.is_current and can_see_game(engine, viewer)
    return can_download_album(engine, viewer) or (viewer.kind is ViewerKind.TV and is_displayed)
