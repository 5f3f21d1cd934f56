"""The read-only state that is passed to every screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from firmware_host.decks.eligibility import Reader
from firmware_host.decks.library import Library
from firmware_host.engine.approval_request import ApprovalRequest, ApprovalState
from firmware_host.engine.board_status import (
    BoardStatus,
    ControlState,
)
from firmware_host.engine.game_listing import GameListing
from firmware_host.engine.party.names import normalize_name
from firmware_host.engine.party.opt_ins import SignUps
from firmware_host.engine.party.participants import Participants
from firmware_host.engine.party.result import GameResult
from firmware_host.engine.party.state import PartyState
from firmware_host.engine.rate_limit import RefillTimes
from firmware_host.engine.settings import BoardSettings, Settings
from firmware_host.locales import N_, _

# Translators: the name of a team; at most 12 letters, best about 6.
TEAM_NAMES = (N_("Blue"), N_("Orange"), N_("White"), N_("Pink"))
MAX_NAME_LENGTH = 12


class StoredValues(NamedTuple):
    """What the board remembers from party to party."""

    defaults: Mapping[str, object] = frozendict()  # from the config
    settings: Mapping[str, object] = frozendict()  # as stored; see `Context.get_settings`
    marks: Mapping[str, frozenset[str]] = frozendict()


class CurrentGame(NamedTuple):
    """What the engine knows of the current game besides its match."""

    game: GameListing[Any] | None = None  # the game that is open in the journal
    is_game_erased: bool = False  # the journal has erased the game that the opt-ins are for
    participants: Participants = Participants()
    result: GameResult | None = None  # from the deciding move on
    attachments: Mapping[str, bytes] = frozendict()  # by name


class AccessState(NamedTuple):
    """The permissions that last until power-off at most."""

    unlocked: bool = False  # adult content is enabled
    sign_ups: SignUps = SignUps()
    approvals: ApprovalState = ApprovalState()
    refill_times: RefillTimes = frozendict()  # of the rate limits
    approved_request: ApprovalRequest | None = None  # set while an approved command executes


@dataclass(frozen=True)
class Context:
    """Updated by the engine; read-only for screens."""

    games: tuple[GameListing[Any], ...]
    library: Library
    seed: int = 0  # differs for each game that begins
    now: float = 0.0
    stored: StoredValues = field(default_factory=StoredValues)
    current: CurrentGame = field(default_factory=CurrentGame)
    party: PartyState = field(default_factory=PartyState)
    access: AccessState = field(default_factory=AccessState)
    controls: ControlState = field(default_factory=ControlState)
    status: BoardStatus = field(default_factory=BoardStatus)
    peeking: bool = False  # the dial is held and was pressed on the current screen
    viewer_id: str | None = None  # id of the person whose phone page is being rendered

    # Games read these properties, so that the grouping above is no part of the public API.

    @property
    def game(self) -> GameListing[Any] | None:
        return self.current.game

    @property
    def participants(self) -> Participants:
        return self.current.participants

    @property
    def result(self) -> GameResult | None:
        return self.current.result

    @property
    def attachments(self) -> Mapping[str, bytes]:
        return self.current.attachments

    @property
    def unlocked(self) -> bool:
        return self.access.unlocked

    @property
    def viewer_seat(self) -> int | None:
        return self.participants.get_seat(self.viewer_id)

    def with_stored(self, **changes: Any) -> Context:
        return replace(self, stored=self.stored._replace(**changes))

    def with_current(self, **changes: Any) -> Context:
        return replace(self, current=self.current._replace(**changes))

    def with_access(self, **changes: Any) -> Context:
        return replace(self, access=self.access._replace(**changes))

    def with_status(self, **changes: Any) -> Context:
        return replace(self, status=self.status._replace(**changes))

    def with_party(self, **changes: Any) -> Context:
        return replace(self, party=msgspec.structs.replace(self.party, **changes))

    def get_settings[SettingsT: Settings](self, settings_type: type[SettingsT]) -> SettingsT:
        return settings_type.decode(self.stored.defaults, self.stored.settings)

    @cached_property
    def board_settings(self) -> BoardSettings:
        return self.get_settings(BoardSettings)

    @property
    def language(self) -> str:
        """The board's language setting."""
        return self.board_settings.language

    def get_person_language(self, person_id: str | None) -> str:
        person = self.party.people.find_by_id(person_id)
        return (person and person.language) or self.language

    def get_reader(self, person_id: str | None) -> Reader:
        """Return the languages and the age for which cards are selected for `person_id`.

        The languages of an unregistered player, or of a child added with the dial, are unknown.
        """
        person = self.party.people.find_by_id(person_id)
        if person is None:
            return Reader()
        languages = (person.language or self.language, *person.extra_languages)
        is_unknown = person.is_board_added and not (person.language or person.extra_languages)
        age = person.age if person.child else None
        return Reader(() if is_unknown else languages, age, person.name)

    def get_marks(self, kind: str) -> frozenset[str]:
        return self.stored.marks.get(kind, frozenset())

    def get_team_name(self, team: int) -> str:
        return resolve_team_name([*map(self.get_custom_team_name, range(len(TEAM_NAMES)))], team)

    def get_custom_team_name(self, team: int) -> str:
        """Return the name that the host gave `team`, or ""."""
        return _get_name_or_empty(self.board_settings.team_names, team)[:MAX_NAME_LENGTH].rstrip()

    def get_seat_name(self, seat: int) -> str:
        """Return the name of the first participant on `seat`, or ""."""
        return next((participant.name for participant in self.participants.get_occupants(seat)), "")


def resolve_team_name(custom_names: Sequence[str], team: int) -> str:
    """Return the custom name of `team`, or else the name of its colour in the current language.

    If another team has that name, as Rosa would in German, the team's number is appended.
    """
    if name := _get_name_or_empty(custom_names, team):
        return name
    colour_name = _(TEAM_NAMES[team])
    is_taken = any(
        name and normalize_name(name) == normalize_name(colour_name) for name in custom_names
    )
    return f"{colour_name} {team + 1}" if is_taken else colour_name


def _get_name_or_empty(names: Sequence[str], index: int) -> str:
    return names[index].strip() if index < len(names) else ""
