"""A Red Polka Dots match with its user-defined labels."""

from dataclasses import dataclass, field, replace
from typing import Self

from firmware_host.api import Context, Match
from firmware_host.games.polka.labels import Labels
from firmware_host.rules.polka import Game, Leave, Move, Phase, from_line, to_line
from firmware_host.rules.referee import Line

PROPOSAL_PHASES = (Phase.ANSWER, Phase.CONSENT, Phase.TIMER)


@dataclass(frozen=True, eq=False)
class PolkaMatch(Match[Game]):
    labels: Labels = field(default_factory=Labels)
    elapsed_seconds: int = 0  # time that the set's timer had run before a power loss

    @property
    def last_move(self) -> Move | None:
        return None if self.last_line is None else from_line(self.last_line)

    @property
    def pair(self) -> tuple[int, int]:
        """The two players of the set in play."""
        assert self.game.set_in_play
        return self.game.turn, self.game.set_in_play.partner

    @property
    def parties(self) -> tuple[int, ...]:
        """The two players of the proposed set or trade, or () if there is no proposal."""
        if self.game.set_in_play:
            return self.pair
        return (self.game.turn, self.game.offer.partner) if self.game.offer else ()

    @property
    def proposal_id(self) -> str | None:
        """Identifies the open trade or set, from its proposal to its end. None if there is none."""
        if self.game.outcome or self.game.phase not in PROPOSAL_PHASES:
            return None
        return self.get_previous().proposal_id or f"{self.public_id}:{self.line_count}"

    @property
    def remaining_seconds(self) -> int:
        """The timer duration that both players are asked to agree to."""
        assert self.game.set_in_play
        return self.game.set_in_play.seconds - self.elapsed_seconds

    def get_player_name(self, player: int, context: Context) -> str:
        """Return the name of the participant in seat `player`, or else the seat's label."""
        return context.get_seat_name(player) or self.labels.get_player_label(player)

    def has_moved(self, player: int) -> bool:
        match = self
        while move := match.last_move:
            if move.player == player:
                return True
            match = match.get_previous()
        return False

    def would_end_without(self, player: int) -> bool:
        return self.apply_line(to_line(Leave(player))).game.outcome is not None

    def apply_line(self, line: Line) -> Self:
        match = super().apply_line(line)
        return match if match.game.set_in_play else replace(match, elapsed_seconds=0)
