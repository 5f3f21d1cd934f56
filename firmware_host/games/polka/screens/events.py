"""Screens that present game events, and the game-over screen."""

from dataclasses import dataclass
from functools import partial

from firmware_host.api import (
    Action,
    ActionRejectedError,
    Context,
    GameOverScreen,
    Heading,
    Message,
    OledView,
    RainbowLights,
    TransitionLike,
    _,
    leave_game,
)
from firmware_host.games.polka import texts
from firmware_host.games.polka.match import PolkaMatch
from firmware_host.games.polka.screens.base import PolkaScreen
from firmware_host.games.polka.views import FinaleLedView
from firmware_host.rules.polka import Declined, Left, Marked, Rose

DisplayedEvent = Left | Declined | Marked | Rose


@dataclass(frozen=True)
class PolkaEventScreen(PolkaScreen):
    event: DisplayedEvent

    def get_led_view(self, context: Context) -> object:
        if isinstance(self.event, Marked | Rose):
            return self.build_ladder_view(self.event.player)
        return super().get_led_view(context)

    def get_main_view(self, context: Context) -> OledView:
        title, message = self._describe_event(context)
        name = self.match.get_player_name(self.match.game.decider or 0, context)
        return OledView(Heading(title), message, _("Red: on to {name}").format(name=name))

    def _describe_event(self, context: Context) -> tuple[str, Message]:
        game, get_name = self.match.game, partial(self.match.get_player_name, context=context)
        match self.event:
            case Rose(player, stage):
                stage_label = self.match.labels.get_custom_label("stages", stage)
                detail = stage_label or texts.format_drawn_cards(game)
                headline = _("Stage {stage}").format(stage=stage)
                return get_name(player), Message(headline, detail, "polka-stage")
            case Marked(player, partner, rung, partner_had_rung):
                title = f"{get_name(player)} & {get_name(partner)}"
                plays_next_text = _("{name} had it, so plays next.").format(name=get_name(partner))
                headline = _("Rung {rung}").format(rung=rung)
                detail = plays_next_text if partner_had_rung else texts.format_drawn_cards(game)
                return title, Message(headline, detail, "polka-rung")
            case Left(player):
                detail = _("{name} has left. Thanks for playing!").format(name=get_name(player))
                return _("Goodbye"), Message(_("Take care"), detail)
            case Declined():
                detail = _("No cost to anyone. All cards stay in hand.")
                return _("Called off"), Message(_("That's fine"), detail, "polka-stop")


@dataclass(frozen=True)
class PolkaGameOverScreen(GameOverScreen[PolkaMatch], PolkaScreen):
    """The game is already erased, so adult content can be locked while this screen is open."""

    started_at: float

    def on_red_press(self, context: Context) -> TransitionLike:
        return super().on_red_press(context) if context.unlocked else leave_game(context)

    def on_back_press(self, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("The game is over, and erased"))

    def get_menu_items(self, context: Context) -> list[Action]:
        return []

    def get_led_view(self, context: Context) -> object:
        game = self.match.game
        if game.outcome is None or game.outcome.winner is None:
            return RainbowLights()
        return FinaleLedView(game.players[game.outcome.winner].colour, self.started_at)

    def get_oled_view(self, context: Context) -> OledView:
        if context.unlocked:
            return super().get_oled_view(context)
        return OledView(Heading(_("Game over")), Message(_("Locked"), ""), _("Red: go on"))

    def get_main_view(self, context: Context) -> OledView:
        outcome = self.match.game.outcome
        icon = "trophy" if outcome and outcome.winner is not None else None
        message = Message(*texts.format_outcome(self.match, context), icon)
        # Translators: stands under "Game over".
        return OledView(Heading(_("Game over"), _("and erased")), message, _("Red: go on"))
