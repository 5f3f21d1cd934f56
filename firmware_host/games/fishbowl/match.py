"""The state of a Fishbowl match, and of the run in progress."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from firmware_host.api import Context, Match, TurnProgress
from firmware_host.api.cards import Term
from firmware_host.api.party import list_player_numbers
from firmware_host.rules import fishbowl
from firmware_host.rules.fishbowl import Game, OpenRun
from firmware_host.rules.referee import Line


class BowlTerm(NamedTuple):
    term: Term
    author: str = ""  # the name of the guest who wrote it
    guest_term_id: str = ""

    def to_record(self, language: str) -> dict[str, str]:
        """Return an entry for a line's `cards`. Call this only for a term that is public."""
        text = self.term.to_language(language).text
        fields = {"term": text, "picture": self.term.picture, "author": self.author}
        return {key: value for key, value in fields.items() if value}


class RunState(msgspec.Struct, frozen=True):
    """What a restart needs to continue a run. It holds only the terms' indices."""

    presenter_number: int
    run: OpenRun
    time_limit: float
    seconds_left: float
    phone_owner_id: str | None = None  # whose phone shows the terms; None selects the console
    is_finished: bool = False  # the table is reviewing the credited terms

    def with_changes(self, **changes: Any) -> RunState:
        return msgspec.structs.replace(self, **changes)

    def to_progress(self) -> TurnProgress:
        return TurnProgress(msgspec.to_builtins(self))


class PlayedRun(NamedTuple):
    """A line with the state before it. Records are untrusted, so invalid extra keys are ignored."""

    game: Game
    line: Line

    @property
    def team(self) -> int:
        assert self.game.turn is not None
        return self.game.turn

    @property
    def presenter_number(self) -> int:
        number = self.line.get("presenter_number")
        return number if isinstance(number, int) else self.game.presenters[self.team]

    @property
    def terms(self) -> tuple[int, ...]:
        run = fishbowl.from_line(self.line)
        return self.game.draw_order[: run.guessed] if run.terms is None else run.terms

    @property
    def cards(self) -> dict[int, BowlTerm]:
        """The credited terms that the line names, by index."""
        entries = self.line.get("cards")
        return {
            index: BowlTerm(
                Term(str(entry.get("term", "")), picture=str(entry.get("picture", ""))),
                str(entry.get("author", "")),
            )
            for index, entry in zip(
                self.terms, entries if isinstance(entries, list) else (), strict=False
            )
            if isinstance(entry, dict)
        }


@dataclass(frozen=True, eq=False)
class FishbowlMatch(Match[Game]):
    terms: tuple[BowlTerm, ...] = ()  # by the rules' index; see bowl.py

    @property
    def team(self) -> int:
        """The presenting team of an unfinished game."""
        assert self.game.turn is not None
        return self.game.turn

    def iter_runs(self) -> Iterator[PlayedRun]:
        """Yield the played runs, newest first."""
        match: FishbowlMatch = self
        while match.previous and match.last_line:
            yield PlayedRun(match.previous.game, match.last_line)
            match = match.previous

    def list_player_numbers(self, team: int, context: Context) -> list[int]:
        return list_player_numbers(team, self.game.setup.players[team], context.participants)

    def select_presenter(self, context: Context) -> int:
        """Return the next presenter's number. The rotation includes guests who joined late."""
        team_runs = (run for run in self.iter_runs() if run.team == self.team)
        last_number = next((run.presenter_number for run in team_runs), -1)
        numbers = self.list_player_numbers(self.team, context)
        if self.game.carried_seconds and last_number in numbers:
            return last_number
        return next((number for number in numbers if number > last_number), numbers[0])


def build_drawing_name(game: Game, term_index: int) -> str:
    """Return the attachment name of the drawing of `term_index` in the next run of `game`."""
    return f"drawing-{game.run_count:03}-{term_index:02}"
