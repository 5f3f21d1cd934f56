"""Screens that present a move's result: the throw animation, then one screen per event."""

from dataclasses import dataclass, replace

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    Actor,
    Context,
    Cue,
    GameEvent,
    GameOverScreen,
    OledView,
    TransitionLike,
    _,
    ngettext,
)
from firmware_host.games.tickle import texts
from firmware_host.games.tickle.match import TickleMatch, is_bot
from firmware_host.games.tickle.screens.base import TickleScreen
from firmware_host.games.tickle.views import FeatherLedView, IconRowView
from firmware_host.rules.tickle import Binned, Cornered, Face, FoundEgg, Game, Rolled, Spun, Wedge

DisplayedEvent = Rolled | Spun | FoundEgg | Cornered | Binned

FRAME_SECONDS = 0.2
FRAME_COUNT = 6
DISPLAY_SECONDS = 3.0
_CUES: dict[Face | Wedge | type, Cue] = {
    Face.TICKLE: Cue.SCORE,
    Face.RUN_AWAY: Cue.MARK,
    Face.OH_DEAR: Cue.MISS,
    Wedge.STOP: Cue.SCORE,
    Wedge.KEEP: Cue.MISS,
    FoundEgg: Cue.MARK,
    Cornered: Cue.MARK,
    Binned: Cue.HIT,
}


def get_displayed_events(game: Game) -> tuple[DisplayedEvent, ...]:
    return tuple(event for event in game.events if isinstance(event, DisplayedEvent))


def format_event(event: DisplayedEvent) -> str:
    match event:
        case Rolled() | Spun():
            return _(texts.RESULT_LABELS[event.result])
        case FoundEgg():
            return _("An egg!")
        case Cornered():
            return _("Nowhere to run!")
        case Binned():
            return _("Off to the tickle bin!")


@dataclass(frozen=True)
class ThrowAnimationScreen(TickleScreen):
    """Animates a throw. Its result is already journalled, so a power loss cannot repeat it."""

    throw: Rolled | Spun
    frame: int = 0
    timeout_seconds = FRAME_SECONDS

    def get_actions(self, context: Context) -> list[Action]:
        return []  # the moves would reveal the result

    @property
    def displayed_match(self) -> TickleMatch:
        return self.match.get_previous()

    def on_timeout(self, context: Context) -> TransitionLike:
        if self.frame + 1 == FRAME_COUNT:
            return self.on_red_press(context)
        return replace(self, started_at=context.now, frame=self.frame + 1).with_effects(Cue.TICK)

    def on_red_press(self, context: Context) -> TransitionLike:
        return show_next_event(self.match, get_displayed_events(self.match.game), context)

    def get_led_view(self, context: Context) -> FeatherLedView:
        return super().get_led_view(context)._replace(is_throwing=True)

    def get_oled_view(self, context: Context) -> OledView:
        figures = self.displayed_match.game.figures
        figure = figures[self.throw.figure]
        if isinstance(self.throw, Rolled):
            die = f"tickle-die-tumbling-{self.frame % 2}"
            pictures = figure, die, figures[self.throw.target]
            picture = IconRowView(pictures, _("Rolling…"))
        else:
            wheel = f"tickle-wheel-{self.frame % 4}"
            picture = IconRowView((figure, wheel, "tickle-giggling"), _("Spinning…"))
        return OledView(self.build_player_heading(figure.owner), picture, _("Red: faster"))


@dataclass(frozen=True)
class TickleEventScreen(TickleScreen):
    pending_events: tuple[DisplayedEvent, ...]

    @property
    def timeout_seconds(self) -> float | None:
        """None to wait for red, unless that would delay the bot, the win or further events."""
        game = self.match.game
        should_advance = game.outcome or is_bot(self.match, game.decider) or self.pending_events[1:]
        return DISPLAY_SECONDS if should_advance else None

    def on_red_press(self, context: Context) -> TransitionLike:
        return show_next_event(self.match, self.pending_events[1:], context)

    def get_led_view(self, context: Context) -> FeatherLedView:
        event, led_view = self.pending_events[0], super().get_led_view(context)
        if isinstance(event, Rolled) and event.result is Face.TICKLE:
            return led_view._replace(scoring_side=self.match.game.figures[event.figure].owner)
        return led_view

    def get_oled_view(self, context: Context) -> OledView:
        game, event = self.match.game, self.pending_events[0]
        figure, text = game.figures[event.figure], format_event(event)
        match event:
            case Rolled():
                pictures = figure, texts.RESULT_ICONS[event.result], game.figures[event.target]
                picture = IconRowView(pictures, text)
            case Spun():
                wheel = "tickle-wheel-0" if event.result is Wedge.STOP else "tickle-wheel-2"
                picture = IconRowView((figure, wheel, texts.RESULT_ICONS[event.result]), text)
            case FoundEgg():
                picture = IconRowView((figure, "tickle-egg"), text)
            case Cornered():
                picture = IconRowView(("tickle-tree", figure, "tickle-tree"), text)
            case Binned():
                picture = IconRowView((figure, "tickle-bin"), text)
        return OledView(self.build_player_heading(figure.owner), picture, _("Red: go on"))


@dataclass(frozen=True)
class TickleGameOverScreen(GameOverScreen[TickleMatch], TickleScreen):
    winner: int

    rematch_actors = BOARD_AND_HOST | Actor.PHONE

    def get_led_view(self, context: Context) -> FeatherLedView:
        return super().get_led_view(context)._replace(winner=self.winner)

    def get_oled_view(self, context: Context) -> OledView:
        game, winner = self.match.game, self.winner
        egg_count = game.eggs_found[winner]
        eggs_text = (
            ngettext("{count} egg", "{count} eggs", egg_count).format(count=egg_count)
            if egg_count
            else ""
        )
        heading = self.build_player_heading(winner)._replace(
            text=self.format_standings(context), corner=eggs_text
        )
        team = game.get_team_figures(winner)
        portrait = "tickle-robot" if is_bot(self.match, winner) else team[0]
        text = _("{team} wins!").format(team=texts.get_player_name(self.match, winner, context))
        return OledView(
            heading, IconRowView((portrait, "trophy", "tickle-feather"), text), _("Red: go on")
        )


def show_next_event(
    match: TickleMatch, pending_events: tuple[DisplayedEvent, ...], context: Context
) -> TransitionLike:
    """Return the transition to the first of `pending_events`, or else to the next move."""
    if not pending_events:
        return match.flow.get_screen(match, context)
    event = pending_events[0]
    cue_key = event.result if isinstance(event, Rolled | Spun) else type(event)
    transition = TickleEventScreen(match, context.now, pending_events).with_effects(_CUES[cue_key])
    owner = match.game.figures[event.figure].owner
    if cue_key is Face.TICKLE:
        return transition.with_effects(GameEvent("scored", owner))
    return transition.with_effects(GameEvent("hit", owner)) if cue_key is Binned else transition
