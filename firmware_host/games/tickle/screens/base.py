"""Base class of the in-game screens of the Tickling Contest."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    Actor,
    Context,
    Heading,
    MatchScreen,
    TransitionLike,
    _,
    navigate_to,
)
from firmware_host.games.tickle import texts
from firmware_host.games.tickle.actions import iter_move_actions
from firmware_host.games.tickle.match import TickleMatch, is_bot
from firmware_host.games.tickle.screens.lesson import TickleLessonScreen
from firmware_host.games.tickle.views import FeatherLedView
from firmware_host.rules import tickle


@dataclass(frozen=True)
class TickleScreen(MatchScreen[TickleMatch]):
    started_at: float

    @property
    def displayed_match(self) -> TickleMatch:
        """The match to render. During a throw animation it is the match before the throw."""
        return self.match

    @property
    def timeout_seconds(self) -> float | None:
        """The time after which the screen advances automatically, or None to wait for red."""
        return None

    def get_deadline(self, context: Context) -> float | None:
        return (
            None
            if self.timeout_seconds is None
            else max(self.started_at + self.timeout_seconds, context.now)
        )

    def on_deadline(self, context: Context) -> TransitionLike:
        """Advance, or restart the timeout if it expired under the menu or across a restart."""
        expired_while_hidden = context.now > self.started_at + (self.timeout_seconds or 0)
        return (
            replace(self, started_at=context.now)
            if expired_while_hidden
            else self.on_timeout(context)
        )

    def on_timeout(self, context: Context) -> TransitionLike:
        return self.on_red_press(context)

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("Press the red button"))

    def on_dial_press(self, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("Press the red button"))

    def on_team_press(self, team: int, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("Use the dial and the red button"))

    def get_actions(self, context: Context) -> list[Action]:
        """Return the viewer's moves, during events too, because a phone has no red button."""
        match, seat = self.match, context.viewer_seat
        if seat is None or is_bot(match, seat):
            return []
        actions = list(iter_move_actions(match)) if match.game.decider == seat else []
        with suppress(ActionRejectedError):
            move = tickle.from_line(match.flow.find_undoable_move(match).line)
            if move.player == seat:
                label = (
                    _("Another animal") if isinstance(move, tickle.Choose) else _("Take it back")
                )
                actions.append(
                    Action(
                        "undo",
                        label,
                        partial(match.flow.undo_move, self),
                        allowed=Actor.PHONE,
                        details={"picture": "back"},
                    )
                )
        return actions

    def get_menu_items(self, context: Context) -> list[Action]:
        return [
            Action(
                "lesson",
                _("How to play"),
                navigate_to(TickleLessonScreen(self, self.match.game.setup.feathers)),
                allowed=BOARD_AND_HOST,
            )
        ]

    def get_led_view(self, context: Context) -> FeatherLedView:
        game = self.displayed_match.game
        return FeatherLedView(
            game.feathers, game.setup.feathers, game.decider, started_at=self.started_at
        )

    def format_standings(self, context: Context) -> str:
        return "{} : {}".format(*self.displayed_match.game.feathers)

    def build_player_heading(self, side: int) -> Heading:
        game = self.displayed_match.game
        score_text = _("{won} of {goal}").format(won=game.feathers[side], goal=game.setup.feathers)
        return Heading(texts.get_side_name(self.match, side), score_text, side)
