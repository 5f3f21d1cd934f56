"""Base classes of Fishbowl's in-game screens."""

from dataclasses import dataclass
from typing import ClassVar

from firmware_host.api import Context, MatchScreen
from firmware_host.api.party import Person, format_player_name
from firmware_host.api.render import format_team_standings
from firmware_host.games.fishbowl.match import FishbowlMatch
from firmware_host.games.fishbowl.renderers import ScoreLedView


@dataclass(frozen=True)
class FishbowlScreen(MatchScreen[FishbowlMatch]):
    match: FishbowlMatch  # redeclared because mypy loses the generic type in `replace`

    phase: ClassVar[str]  # identifies the screen's type on the pages

    def get_led_view(self, context: Context) -> ScoreLedView:
        game = self.match.game
        positions = game.positions
        return ScoreLedView(tuple((team, positions[team]) for team in game.setup.teams), game.turn)

    def format_standings(self, context: Context) -> str:
        game = self.match.game
        return format_team_standings({team: game.scores[team] for team in game.setup.teams})


class PresenterScreen(FishbowlScreen):
    """A screen of an unfinished game, which always has a presenter."""

    @property
    def state_version(self) -> str:
        return f"{self.match.line_count}/{self.phase}/{self.get_presenter_number()}"

    def get_presenter_number(self) -> int:
        raise NotImplementedError

    def get_presenter(self, context: Context) -> Person | None:
        """Return the presenter, or None if they are not in the people list."""
        occupant = context.participants.find_occupant(self.match.team, self.get_presenter_number())
        return context.party.people.find_by_id(occupant.id) if occupant else None

    def get_presenter_name(self, context: Context) -> str:
        presenter = self.get_presenter(context)
        return presenter.name if presenter else format_player_name(self.get_presenter_number())

    def get_reader_id(self, context: Context) -> str | None:
        presenter = self.get_presenter(context)
        return presenter.id if presenter else None

    def is_viewer_presenter(self, context: Context) -> bool:
        presenter = self.get_presenter(context)
        return presenter is not None and presenter.id == context.viewer_id

    def has_presenter_phone(self, context: Context) -> bool:
        presenter = self.get_presenter(context)
        return bool(presenter and presenter.phone)
