"""A run in progress. Only its result, a `Run`, becomes a line of the record."""

from dataclasses import dataclass, replace

from firmware_host.rules.fishbowl.game import Game, Run
from firmware_host.rules.referee import Illegal, format_value

__all__ = ["OpenRun", "start_run"]


@dataclass(frozen=True, slots=True)
class OpenRun:
    """Every term that is not in `credited` is back in the bowl when the run ends."""

    queue: tuple[int, ...]  # the terms still to be drawn; the first is in hand
    is_skip_allowed: bool
    guessed: tuple[int, ...] = ()
    taken_back: tuple[int, ...] = ()  # a subset of `guessed`
    skipped: bool = False
    foul_count: int = 0

    @property
    def term(self) -> int | None:
        """The term in hand, or None if no term is left to draw."""
        return self.queue[0] if self.queue else None

    @property
    def credited(self) -> tuple[int, ...]:
        return tuple(term for term in self.guessed if term not in self.taken_back)

    @property
    def can_skip(self) -> bool:
        return self.is_skip_allowed and not self.skipped and len(self.queue) > 1

    def guess_term(self) -> OpenRun:
        return replace(self, guessed=(*self.guessed, self._require_term()), queue=self.queue[1:])

    def skip_term(self) -> OpenRun:
        """Move the term in hand behind all others."""
        term = self._require_term()
        if not self.can_skip:
            raise Illegal("a turn allows one skip, and only while another term is left")
        return replace(self, queue=(*self.queue[1:], term), skipped=True)

    def call_foul(self) -> OpenRun:
        """Return the term in hand to the bowl. This run does not draw it again."""
        self._require_term()
        return replace(self, queue=self.queue[1:], foul_count=self.foul_count + 1)

    def set_credited(self, term: int, *, is_credited: bool) -> OpenRun:
        """Take the guessed `term` back, or credit it again."""
        if term not in self.guessed:
            raise Illegal(f"term {format_value(term)} was not guessed in this run")
        others = tuple(other for other in self.taken_back if other != term)
        return replace(self, taken_back=others if is_credited else (*others, term))

    def to_run(self, seconds_left: float = 0) -> Run:
        return Run(len(self.credited), seconds_left, self.credited, self.skipped)

    def _require_term(self) -> int:
        if self.term is None:
            raise Illegal("no term is left to draw")
        return self.term


def start_run(game: Game) -> OpenRun:
    if game.turn is None:
        raise Illegal("the game is over")
    return OpenRun(game.draw_order, is_skip_allowed=not game.is_skip_used)
