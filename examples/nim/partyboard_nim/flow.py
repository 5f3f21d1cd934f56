"""Maps Nim's match states to screens."""

from firmware_host.api import (
    Context,
    Flow,
    GamePlan,
    Message,
    Screen,
    TransitionLike,
    UndoableMove,
    UndoPrompt,
    _,
)
from firmware_host.rules.referee import Line
from partyboard_nim import rules
from partyboard_nim.screens import NimMatch, NimOverScreen, TakeScreen


class NimFlow(Flow[NimMatch, None]):
    def plan_game(self, options: None, context: Context) -> GamePlan:
        return GamePlan({"game": "nim", "lights": 9})

    def open_setup(self, parent_screen: Screen, options: None, context: Context) -> TransitionLike:
        return self.start_plan(self.plan_game(options, context), context)

    def get_rematch_options(self, match: NimMatch, context: Context) -> None:
        return None

    def create_match(self, header: Line, context: Context) -> NimMatch:
        return NimMatch(self, header, rules.from_header(header))

    def get_screen(self, match: NimMatch, context: Context) -> TransitionLike:
        return TakeScreen(match) if match.game.winner is None else NimOverScreen(match)

    def get_undo_block_reason(self, match: NimMatch) -> str:
        return ""

    def get_undo_prompt(
        self, screen: Screen, undo: UndoableMove[NimMatch], context: Context
    ) -> UndoPrompt:
        return _("Undo"), Message(_("Take it back?"), icon="undo")
