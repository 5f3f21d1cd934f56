"""A player's hand on the console: visible while the dial is held, and played with red."""

from dataclasses import dataclass, replace

from firmware_host.api import (
    ActionRejectedError,
    Button,
    Context,
    Cue,
    DialTurn,
    Gesture,
    Heading,
    OledView,
    Release,
    TransitionLike,
    _,
)
from firmware_host.api.party import ParticipantsChanged, Person
from firmware_host.games.statues import texts
from firmware_host.games.statues.match import add_shout, get_selectable_moves
from firmware_host.games.statues.screens.base import StatuesScreen
from firmware_host.games.statues.views import SecretHandView
from firmware_host.rules.statues import Draw, Move, Play, to_line

SHOUT_HOLD_SECONDS = 0.6  # holding red for this long adds the shout
PRESS_SLIP_SECONDS = 0.25  # ignore accidental rotation for this long after the dial is pressed
RELEASE_SLIP_SECONDS = 0.12  # and for this long before it is released
# Placeholder owner of each hand viewed on the console, so that no phone can take it as unowned.
CONSOLE_PERSON = Person("board", "")


@dataclass(frozen=True)
class HandScreen(StatuesScreen):
    """While the dial is released, neither the view nor a rejection may reveal the hand."""

    player: int
    # Time of the last dial press; None until the hand is viewed.
    opened_at: float | None = None
    selected_index: int = 0
    last_rotation: tuple[float, int] | None = None  # timestamp and previous `selected_index`
    red_pressed_at: float | None = None

    def play_move(self, move: Move, context: Context) -> TransitionLike:
        return self.match.play_move(to_line(move), context)

    def get_concealed_view(self, context: Context) -> OledView:
        """Return the OLED view that is displayed while the dial is released."""
        raise NotImplementedError

    @property
    def moves(self) -> list[Move]:
        return get_selectable_moves(self.match.game, self.player)

    def on_dial_press(self, context: Context) -> TransitionLike:
        # Every peek is audible.
        transition = replace(self, opened_at=context.now).with_effects(Cue.PEEK)
        participants = context.participants
        if any(self.player in participant.held for participant in participants):
            return transition
        seated_participants = participants.with_seat(CONSOLE_PERSON, self.player)
        updated_participants = seated_participants.with_seat(CONSOLE_PERSON, None)
        return transition.with_effects(ParticipantsChanged(updated_participants))

    def on_red_press(self, context: Context) -> TransitionLike:
        """Record the press time. A tap plays the move on release; a hold adds the shout."""
        if self.opened_at is None:
            raise ActionRejectedError(_("First hold the dial down to see your hand"))
        return replace(self, red_pressed_at=context.now)

    def on_back_press(self, context: Context) -> TransitionLike:
        """Select the next move if the hand is visible: some dials are hard to turn when pressed."""
        return (
            self._move_selection(1)
            if self._is_hand_visible(context)
            else super().on_back_press(context)
        )

    def intercept_gesture(self, gesture: Gesture, context: Context) -> TransitionLike | None:
        match gesture:
            case Release(Button.RED) if self.red_pressed_at is not None:
                return self.play_move(self.moves[self.selected_index], context)
            case Release(Button.DIAL, timestamp) if (
                self.last_rotation and timestamp - self.last_rotation[0] < RELEASE_SLIP_SECONDS
            ):
                return replace(self, selected_index=self.last_rotation[1], last_rotation=None)
            case DialTurn(clicks, timestamp) if (
                self._is_hand_visible(context) and self.red_pressed_at is None
            ):
                if self.opened_at is not None and timestamp - self.opened_at >= PRESS_SLIP_SECONDS:
                    rotation = timestamp, self.selected_index
                    screen = replace(self._move_selection(clicks), last_rotation=rotation)
                    return screen.with_effects(Cue.CLICK)
        return None

    def get_deadline(self, context: Context) -> float | None:
        return None if self.red_pressed_at is None else self.red_pressed_at + SHOUT_HOLD_SECONDS

    def on_deadline(self, context: Context) -> TransitionLike:
        return self.play_move(add_shout(self.moves[self.selected_index]), context)

    def pause_timer(self, context: Context) -> TransitionLike | None:
        return None if self.red_pressed_at is None else replace(self, red_pressed_at=None)

    def get_oled_view(self, context: Context) -> OledView:
        if not self._is_hand_visible(context):
            return self.get_concealed_view(context)
        game, moves = self.match.game, self.moves
        cards = game.hands[self.player]
        # Translators: what lies on top of the discard pile.
        title = _("On {card}").format(card=texts.format_card(game.top))
        if not moves:
            hand = SecretHandView(cards, (), _("No Zeus"), _("Wait for your turn"))
            return OledView(Heading(title), hand, _("Red: go on"))
        move = moves[self.selected_index]
        card_indices = tuple(map(cards.index, move.cards)) if isinstance(move, Play) else ()
        heading = Heading(title, f"{self.selected_index + 1}/{len(moves)}")
        return OledView(
            heading,
            SecretHandView(cards, card_indices, *texts.describe_move(move)),
            _get_move_hint(move, len(moves)),
        )

    def _is_hand_visible(self, context: Context) -> bool:
        # A dial that is still held from the previous player's turn must not reveal this hand.
        return context.peeking and self.opened_at is not None

    def _move_selection(self, clicks: int) -> HandScreen:
        return replace(
            self, selected_index=(self.selected_index + clicks) % max(len(self.moves), 1)
        )


def _get_move_hint(move: Move, move_count: int) -> str:
    if move_count > 1:
        return _("Hold + turn: pick   Red: OK")
    if isinstance(move, Play):
        return _("Red: play it")
    return _("Red: draw") if isinstance(move, Draw) else _("Red: pass")
