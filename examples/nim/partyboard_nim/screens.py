"""Nim's board screens."""

from dataclasses import dataclass, replace
from functools import partial

from firmware_host.api import (
    Action,
    Context,
    GameOverScreen,
    Heading,
    Match,
    MatchScreen,
    Message,
    OledView,
    TransitionLike,
    _,
    allow_phone_if,
)
from partyboard_nim.renderers import RowView
from partyboard_nim.rules import Game

NimMatch = Match[Game]


@dataclass(frozen=True)
class TakeScreen(MatchScreen[NimMatch]):
    take: int = 1

    def get_actions(self, context: Context) -> list[Action]:
        game = self.match.game
        allowed = allow_phone_if(context.viewer_seat == game.turn)
        return [
            Action(
                f"take:{take}",
                str(take),
                partial(self.match.play_move, {"take": take}),
                allowed=allowed,
            )
            for take in game.legal_takes
        ]

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        legal_takes = self.match.game.legal_takes
        return replace(self, take=legal_takes[(self.take - 1 + clicks) % len(legal_takes)])

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.match.play_move({"take": self.take}, context)

    def get_led_view(self, context: Context) -> RowView:
        return RowView(self.match.game.lights, self.take, self.match.game.turn)

    def get_oled_view(self, context: Context) -> OledView:
        heading = Heading(format_headline(self.match.game, context))
        return OledView(heading, self.get_led_view(context), _("Dial: lights   Red: take"))


class NimOverScreen(GameOverScreen[NimMatch]):
    def get_oled_view(self, context: Context) -> OledView:
        message = Message(format_headline(self.match.game, context), icon="nim-light")
        return OledView(Heading(_("Game over")), message, _("Red: go on"))


def format_headline(game: Game, context: Context) -> str:
    if game.winner is None:
        return _("{name} to play").format(name=context.get_team_name(game.turn))
    return _("{name} wins!").format(name=context.get_team_name(game.winner))
