"""State of an Activity match: its record and its decks."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from firmware_host.api import Context, Match
from firmware_host.api.cards import DIFFICULTIES, FAMILY, MixedDecks, Term, get_default_deck
from firmware_host.api.party import Person, count_unregistered_players, list_player_numbers
from firmware_host.rules.activity import (
    TIMER,
    Game,
    Mode,
    Space,
    Team,
    Verdict,
    from_line,
)
from firmware_host.rules.activity.game import TIMER_RANGE
from firmware_host.rules.activity.record import revoke_provisional_win
from firmware_host.rules.referee import Line

CHILD_TIMER_FACTOR = 1.5  # multiplies the timer


class PlayedTurn(NamedTuple):
    match_before: ActivityMatch
    line: Line
    verdict: Verdict

    @property
    def presenter_number(self) -> int:
        number = self.line.get("presenter_number")
        return number if isinstance(number, int) else self.match_before.presenter_number

    @property
    def drawing_name(self) -> str | None:
        """The drawing's attachment name. No such attachment exists if it was drawn on paper."""
        is_drawn = self.line.get("mode") == Mode.DRAW
        term = self.line.get("as_written") or self.line.get("term", "")
        return self.match_before.build_drawing_name(str(term)) if is_drawn else None


@dataclass(frozen=True, eq=False)
class ActivityMatch(Match[Game]):
    decks: MixedDecks | None = None  # None: printed cards are used
    # Set for named guests; overrides the rules' rotation.
    presenter_override: int | None = None
    # The person whose phone the presenter has borrowed for this turn.
    lender_id: str | None = None
    # Set just before a verdict is played, for the result screen.
    judged_term: Term | None = None
    # Cached to avoid a record scan per deal.
    mode_counts: tuple[int, ...] = (0,) * len(Mode)
    visited_spaces: frozenset[Space] = frozenset()  # space types on which a turn was played
    started_at: float = 0.0  # on this boot's clock, excluding time powered off

    @property
    def is_lexicon_allowed(self) -> bool:
        return self.header.get("lexicon") is True

    @property
    def counts_by_mode(self) -> dict[Mode, int]:
        return dict(zip(Mode, self.mode_counts, strict=True))

    def apply_line(self, line: Line) -> Self:
        if self.game.is_win_provisional:  # undoing `line` must return to an unfinished game
            return replace(self, game=revoke_provisional_win(self.game)).apply_line(line)
        is_verdict = isinstance(from_line(line), Verdict)
        if is_verdict and (timed_match := self.with_timer(line.get("timer"))) is not self:
            return timed_match.apply_line(line)
        if (
            is_verdict
            and (graded_match := self.with_difficulty(line.get("difficulty"))) is not self
        ):
            return graded_match.apply_line(line)
        counts = tuple(
            count + (mode == line.get("mode")) for mode, count in self.counts_by_mode.items()
        )
        visited_spaces = self.visited_spaces
        if is_verdict and self.game.space not in visited_spaces:
            visited_spaces |= {self.game.space}
        next_match = replace(
            super().apply_line(line),
            mode_counts=counts,
            visited_spaces=visited_spaces,
            judged_term=None,
        )
        if is_verdict or next_match.game.turn != self.game.turn:
            next_match = replace(next_match, lender_id=None)
        return next_match.with_timer(None) if is_verdict else next_match

    @property
    def default_timer(self) -> int:
        return int(self.header.get("timer", TIMER))

    def with_timer(self, seconds: object) -> Self:
        """Return a copy with a timer of `seconds` for one turn.

        Any value that is not an integer in `TIMER_RANGE` selects `default_timer`.
        """
        timer = (
            seconds if isinstance(seconds, int) and seconds in TIMER_RANGE else self.default_timer
        )
        if timer == self.game.timer:
            return self
        return replace(self, game=replace(self.game, timer=timer))

    def with_difficulty(self, value: object) -> Self:
        """Return a copy with the difficulty `value` for one turn.

        Without the house rule, or if `value` is not in `DIFFICULTIES`, the turn has no difficulty.
        """
        is_valid = self.game.pick_difficulty and value in DIFFICULTIES
        difficulty = value if is_valid and isinstance(value, int) else None
        if difficulty == self.game.difficulty:
            return self
        return replace(self, game=replace(self.game, difficulty=difficulty))

    def with_presenter_timer(self, context: Context) -> Self:
        person = self.get_presenting_person(context)
        child_timer = round(self.default_timer * CHILD_TIMER_FACTOR)
        return self.with_timer(
            min(child_timer, TIMER_RANGE[-1]) if person and person.child else None
        )

    def get_presenting_person(self, context: Context) -> Person | None:
        participant = context.participants.find_occupant(self.game.turn, self.presenter_number)
        return context.party.people.find_by_id(participant.id) if participant else None

    @property
    def presenter_number(self) -> int:
        override = self.presenter_override
        return self.game.presenters[self.game.turn] if override is None else override

    def count_unregistered_players(self, team: Team, context: Context) -> int:
        return count_unregistered_players(team, self.game.players[team], context.participants)

    def get_player_numbers(self, team: Team, context: Context) -> list[int]:
        return list_player_numbers(team, self.game.players[team], context.participants)

    def with_next_presenter(self, context: Context) -> Self:
        """Return a copy with the next presenter in the rotation.

        Every named guest gets a turn, regardless of the configured team size.
        """
        team = self.game.turn
        if not context.participants.get_occupants(team):
            return replace(self, presenter_override=None)
        numbers = self.get_player_numbers(team, context)
        last_number = next(
            (
                turn.presenter_number
                for turn in self.iter_turns()
                if turn.match_before.game.turn == team
            ),
            -1,
        )
        return replace(
            self,
            presenter_override=next(
                (number for number in numbers if number > last_number), numbers[0]
            ),
        )

    def with_presenter_from_line(self, line: Line) -> Self:
        """Return a copy with the presenter, timer and difficulty of a turn's `line` or progress."""
        number = line.get("presenter_number")
        match = replace(
            self,
            presenter_override=number if isinstance(number, int) else None,
            lender_id=line.get("lender_id"),
        )
        return match.with_timer(line.get("timer")).with_difficulty(line.get("difficulty"))

    def get_presenter_fields(self) -> dict[str, int | str]:
        number = self.presenter_override
        fields: dict[str, int | str] = {} if number is None else {"presenter_number": number}
        if self.lender_id:
            fields["lender_id"] = self.lender_id
        if self.game.difficulty:
            fields["difficulty"] = self.game.difficulty
        return (
            fields if self.game.timer == self.default_timer else fields | {"timer": self.game.timer}
        )

    def build_drawing_name(self, term: str) -> str:
        """Return the attachment name for this turn's drawing.

        It includes a hash of `term`, so a replayed turn does not reuse the first card's drawing.
        """
        return f"drawing-{self.counts_by_mode[Mode.DRAW]:03}-{zlib.crc32(term.encode()):08x}"

    def iter_turns(self) -> Iterator[PlayedTurn]:
        """Yield the played turns, newest first."""
        match: ActivityMatch = self
        while match.previous and match.last_line:
            if isinstance(move := from_line(match.last_line), Verdict):
                yield PlayedTurn(match.previous, match.last_line, move)
            match = match.previous


def build_mixed_decks(header: Line, context: Context) -> MixedDecks | None:
    if header.get("printed"):
        return None
    # A deck may have been removed or replaced since the game began. The resume prompt reports that.
    candidates = (context.library.loaded.get(name) for name in header.get("decks", [FAMILY]))
    decks = [deck for deck in candidates if deck and (header.get("adult") or not deck.adult)]
    loaded = context.library.loaded
    return MixedDecks(decks or [loaded.get(get_default_deck(context.language)) or loaded[FAMILY]])
