"""In-game screens: human turns, bot turns, cutting in with Zeus, and game over."""

from dataclasses import dataclass, replace

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    Actor,
    ChoiceScreen,
    Context,
    GameOverScreen,
    Heading,
    Message,
    OledView,
    TransitionLike,
    _,
    allow_phone_if,
    get_secret_hint,
    navigate_to,
)
from firmware_host.games.statues import texts
from firmware_host.games.statues.match import StatuesMatch, get_human_seats
from firmware_host.games.statues.screens.base import StatuesScreen
from firmware_host.games.statues.screens.hand import HandScreen
from firmware_host.games.statues.views import HandSizeLedView
from firmware_host.rules import statues
from firmware_host.rules.statues import ForgotShout, Outcome, Sipped

DISPLAY_SECONDS = 2.5  # time to read one move before the board makes the next


def create_next_screen(match: StatuesMatch, now: float | None) -> StatuesScreen:
    """Return the screen for the next player. If `now` is None, a bot waits for red."""
    game = match.game
    if game.outcome:
        return StatuesGameOverScreen(match, game.outcome, now or 0.0)
    return (
        HumanTurnScreen(match, game.turn)
        if game.turn in get_human_seats(match)
        else StatuesBotTurnScreen(match, now)
    )


class InterruptibleScreen(StatuesScreen):
    """A screen on which a player may cut in with Zeus: by dial, team button or menu."""

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        if not self._other_human_seats:
            raise ActionRejectedError(_("Hold the dial down to see your hand"))
        paused_screen = create_next_screen(self.match, None)
        items = [Action("nobody", _("Nobody"), self.continue_game, allowed=BOARD_AND_HOST)]
        for seat in self._other_human_seats:
            items.append(
                Action(
                    f"seat:{seat}",
                    texts.get_player_name(self.match, seat, context),
                    navigate_to(CutInScreen(self.match, seat)),
                    allowed=BOARD_AND_HOST,
                )
            )
        return ChoiceScreen(paused_screen, _("Who cuts in with Zeus?"), items)

    def on_team_press(self, team: int, context: Context) -> TransitionLike:
        if team in self._other_human_seats:
            return CutInScreen(self.match, team)
        if team in get_human_seats(self.match):
            raise ActionRejectedError(_("Hold the dial down to see your hand"))
        raise ActionRejectedError(_("Nobody plays that colour"))

    def get_menu_items(self, context: Context) -> list[Action]:
        cut_in_item = Action(
            "cut_in_with_zeus",
            _("Cut in with Zeus"),
            lambda context: InterruptibleScreen.on_dial_turn(self, 0, context),
            allowed=BOARD_AND_HOST,
        )
        return [cut_in_item] * bool(self._other_human_seats) + super().get_menu_items(context)

    @property
    def _other_human_seats(self) -> list[int]:
        return [seat for seat in get_human_seats(self.match) if seat != self.match.game.turn]


@dataclass(frozen=True)
class HumanTurnScreen(HandScreen, InterruptibleScreen):
    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        if self.opened_at is not None:
            raise ActionRejectedError(_("Hold the dial down, then turn it or tap Back"))
        return super().on_dial_turn(clicks, context)

    def get_concealed_view(self, context: Context) -> OledView:
        hint = _("Hold dial down: your hand")
        if self.opened_at is not None:
            hint = _("Red: play   Hold dial: look")
        elif (
            self._other_human_seats
            and self.match.game.turns_played >= self.match.game.setup.players
        ):
            hint = _("Hold dial: hand  Turn: Zeus")  # only after the first round
        return OledView(
            self.build_player_heading(self.player, context),
            self.build_pile_view(context),
            get_secret_hint(hint, context),
        )


@dataclass(frozen=True)
class CutInScreen(HandScreen):
    """Also opens for players without Zeus, so that opening it reveals nothing."""

    def on_red_press(self, context: Context) -> TransitionLike:
        if self.opened_at is not None and not self.moves:
            return self.continue_game(context)
        return super().on_red_press(context)

    def on_back_press(self, context: Context) -> TransitionLike:
        return self.continue_game(context)

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("Hold the dial down to see your hand"))

    def on_team_press(self, team: int, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("One at a time. Back returns to the game"))

    def get_led_view(self, context: Context) -> HandSizeLedView:
        return super().get_led_view(context)._replace(turn=self.player)

    def get_concealed_view(self, context: Context) -> OledView:
        message = Message(_("Zeus?"), _("If you hold him, you may play him now."), "statues-bolt")
        was_hand_viewed = self.opened_at is not None
        hint = _("Red: yes   Back: no") if was_hand_viewed else _("Hold dial down: your hand")
        return OledView(
            self.build_player_heading(self.player, context), message, get_secret_hint(hint, context)
        )


@dataclass(frozen=True)
class TimedScreen(InterruptibleScreen):
    """Advances after `DISPLAY_SECONDS`. Red advances immediately, and back pauses it."""

    started_at: float | None  # None while paused

    def get_actions(self, context: Context) -> list[Action]:
        allowed = allow_phone_if(self.started_at is None)
        resume = Action("resume", _("Go on with the game"), self.on_red_press, allowed=allowed)
        return [*super().get_actions(context), resume]

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.on_deadline(context)

    def on_dial_press(self, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("Wait for your turn"))

    def get_deadline(self, context: Context) -> float | None:
        return None if self.started_at is None else self.started_at + DISPLAY_SECONDS

    def pause_timer(self, context: Context) -> TransitionLike | None:
        return None if self.started_at is None else replace(self, started_at=None)

    def get_hint(self) -> str:
        return (
            _("Red: go on   Back: undo") if self.started_at is None else _("Red: skip   Back: wait")
        )


@dataclass(frozen=True)
class StatuesBotTurnScreen(TimedScreen):
    def on_deadline(self, context: Context) -> TransitionLike:
        return self.match.play_move(statues.to_line(statues.bot_move(self.match.game)), context)

    def get_oled_view(self, context: Context) -> OledView:
        return OledView(
            self.build_player_heading(self.match.game.turn, context),
            self.build_pile_view(context),
            self.get_hint(),
        )


@dataclass(frozen=True)
class ShoutScreen(TimedScreen):
    def on_deadline(self, context: Context) -> TransitionLike:
        return self.continue_game(context)

    def on_dial_press(self, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("Red: go on"))

    def get_oled_view(self, context: Context) -> OledView:
        events = self.match.game.events
        forgot_shout = any(isinstance(event, ForgotShout | Sipped) for event in events)
        heading = Heading(_("Hold red down to shout") if forgot_shout else _("Lost Statues"))
        return OledView(heading, texts.build_shout_message(self.match, context), self.get_hint())


@dataclass(frozen=True)
class StatuesGameOverScreen(GameOverScreen[StatuesMatch], StatuesScreen):
    outcome: Outcome
    started_at: float

    rematch_actors = BOARD_AND_HOST | Actor.PHONE

    def get_led_view(self, context: Context) -> HandSizeLedView:
        led_view = super().get_led_view(context)
        return led_view._replace(winners=self.outcome.winners, won_at=self.started_at)

    def get_oled_view(self, context: Context) -> OledView:
        is_blocked = self.outcome.ending is not statues.Ending.EMPTY_HAND
        heading = Heading(_("Nobody can play") if is_blocked else _("Game over"))
        message = texts.build_outcome_message(self.match, self.outcome, context)
        return OledView(heading, message, _("Red: go on   Back: undo"))
