"""The move selection screen: the hand, with one legal move at a time below it."""

from dataclasses import dataclass, replace

from firmware_host.api import N_, ActionRejectedError, Context, OledView, TransitionLike, _
from firmware_host.games.polka import texts
from firmware_host.games.polka.match import PolkaMatch
from firmware_host.games.polka.moves import get_move_cards, get_selectable_moves
from firmware_host.games.polka.screens.base import PolkaScreen
from firmware_host.games.polka.views import CaptionedCardsView, OpenHandView
from firmware_host.rules import polka
from firmware_host.rules.polka import DOT, Game, Move, Phase

_HINTS = {
    Phase.ACT: N_("Dial: pick   Red: OK"),
    Phase.EXCHANGE: N_("Which card? Dial, then red"),
    Phase.ASK: N_("With whom? Dial, then red"),
    Phase.GIVE: N_("Which of yours? Dial, red"),
    Phase.WANT: N_("Which of theirs? Dial, red"),
    Phase.DISCARD: N_("Six symbols at most: drop one"),
    Phase.KEEP: N_("One finale only. Dial, red"),
}


def create_selection_screen(match: PolkaMatch) -> PolkaMoveScreen:
    """Return the screen with a reasonable move preselected, so red alone completes a turn."""
    game, moves = match.game, get_selectable_moves(match.game)

    def get_move_cost(move: Move) -> int:
        if isinstance(move, polka.Pick):
            rungs_until_needed = _count_rungs_until_needed(game, move)
            return rungs_until_needed if game.phase is Phase.WANT else -rungs_until_needed
        return isinstance(move, polka.Trade)

    return PolkaMoveScreen(match, moves.index(min(moves, key=get_move_cost)))


def _count_rungs_until_needed(game: Game, pick: polka.Pick) -> int:
    """Return how many open rungs come before the first that needs `pick.card`.

    A second copy of a symbol is needed only at the second rung that uses it.
    """
    if pick.card == DOT:
        return 0
    pairs = [game.setup.ladder[rung - 1] for rung in game.get_open_rungs(pick.player)]
    use_indices = [index for index, pair in enumerate(pairs) if pick.card.symbol in pair]
    held_count = sum(card.symbol == pick.card.symbol for card in game.players[pick.player].symbols)
    other_copies = held_count if game.phase is Phase.WANT else held_count - 1
    return use_indices[other_copies] if other_copies < len(use_indices) else len(pairs)


@dataclass(frozen=True)
class PolkaMoveScreen(PolkaScreen):
    selected_index: int

    @property
    def move(self) -> Move:
        return get_selectable_moves(self.match.game)[self.selected_index]

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        move_count = len(get_selectable_moves(self.match.game))
        if move_count == 1:
            raise ActionRejectedError(_("This is the only choice"))
        return replace(self, selected_index=(self.selected_index + clicks) % move_count)

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.play_move(self.move, context)

    def get_main_view(self, context: Context) -> OledView:
        game, move = self.match.game, self.move
        title, detail = texts.describe_move(self.match, move, context)
        holder = game.offer.partner if game.offer and game.phase is Phase.WANT else move.player
        holder = move.partner if isinstance(move, polka.Ask) else holder
        hint = _(_HINTS[game.phase])
        heading = self.build_player_heading(holder, context)
        if isinstance(move, polka.Keep):
            return OledView(heading, CaptionedCardsView((move.card,), title, detail), hint)
        has_other_moves = len(get_selectable_moves(game)) > 1
        hand = OpenHandView(
            game.players[holder], title, detail, get_move_cards(move), has_other_moves
        )
        return OledView(heading, hand, hint if has_other_moves else _("Red: OK"))
