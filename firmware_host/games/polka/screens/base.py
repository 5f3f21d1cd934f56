"""Base class of the in-game screens of Red Polka Dots."""

from collections.abc import Iterator
from functools import partial

from firmware_host.api import (
    Action,
    ActionRejectedError,
    Actor,
    Context,
    Heading,
    MatchScreen,
    Notify,
    OledView,
    Transition,
    TransitionLike,
    _,
    get_move_id,
)
from firmware_host.games.polka import texts
from firmware_host.games.polka.match import PolkaMatch
from firmware_host.games.polka.moves import build_cards_data, get_move_cards, get_selectable_moves
from firmware_host.games.polka.views import LadderLedView, LaddersView
from firmware_host.rules.polka import (
    Agree,
    Ask,
    Decline,
    Leave,
    Move,
    Phase,
    can_undo,
    legal_moves,
    to_line,
)

# A longer name leaves no room for the colour, which the strip also shows.
MAX_SHORT_NAME_LENGTH = 8
COMPOSING_PHASES = (Phase.EXCHANGE, Phase.ASK, Phase.GIVE, Phase.WANT)
"""The phases in which the player is still composing an action that has had no effect yet."""


class PolkaScreen(MatchScreen[PolkaMatch]):
    @property
    def state_version(self) -> str:
        """Constant during a proposal, so that the two players of a set may agree simultaneously."""
        return self.match.proposal_id or super().state_version

    def get_actions(self, context: Context) -> list[Action]:
        """Return the viewer's actions. `details["role"]` selects their location on the page."""
        game, seat = self.match.game, context.viewer_seat
        if seat is None or not legal_moves(game, seat):
            return []
        actions = [
            self._build_move_action(move, context) for move in get_selectable_moves(game, seat)
        ]
        if game.phase in COMPOSING_PHASES and seat == game.turn:
            actions.append(
                Action(
                    "back",
                    _("Back"),
                    self.on_back_press,
                    allowed=Actor.PHONE,
                    details={"role": "back"},
                )
            )
        return [*actions, *self._iter_answer_actions(seat, context), self._build_leave_action(seat)]

    def _build_move_action(self, move: Move, context: Context) -> Action:
        title, detail = texts.describe_move(self.match, move, context)
        cards = (
            self.match.game.players[move.partner].hand
            if isinstance(move, Ask)
            else get_move_cards(move)
        )
        details = {"role": "choice", "cards": build_cards_data(self.match, cards)}
        return Action(
            get_move_id(to_line(move)),
            title,
            partial(self.play_move, move),
            detail,
            allowed=Actor.PHONE,
            details=details,
        )

    def _iter_answer_actions(self, seat: int, context: Context) -> Iterator[Action]:
        game = self.match.game
        build_decline = partial(
            Action,
            f"decline:{self.match.proposal_id}",
            allowed=Actor.PHONE,
            is_urgent=True,
            style="go",
            details={"role": "no"},
        )
        if Agree(seat) in legal_moves(game, seat):
            details = {"role": "yes", "terms": texts.format_terms(self.match, seat, context)}
            yield Action(
                "yes",
                _("Yes"),
                partial(self.play_move, Agree(seat)),
                allowed=Actor.PHONE,
                details=details,
            )
            yield build_decline(_("No"), self.decline_proposal)
        elif game.set_in_play:
            yield build_decline(_("Stop"), self.decline_proposal)
        elif game.phase is Phase.ANSWER and seat == game.turn:
            yield build_decline(_("Withdraw the offer"), self.withdraw_offer)

    def _build_leave_action(self, seat: int) -> Action:
        question = (
            _("Leave for good? There is no penalty, but the game ends for everybody.")
            if self.match.would_end_without(seat)
            else _("Leave for good? There is no penalty.")
        )
        return Action(
            f"leave:{self.match.public_id}:{seat}",
            _("Leave the game"),
            partial(self.play_move, Leave(seat)),
            allowed=Actor.PHONE,
            is_urgent=True,
            details={"role": "leave", "question": question, "yes": _("Leave"), "no": _("Stay")},
        )

    def play_move(self, move: Move, context: Context) -> Transition:
        return self.match.play_move(to_line(move), context)

    def decline_proposal(self, context: Context) -> Transition:
        """Play `Decline`. For a set it names `game.turn`, so the decliner stays anonymous."""
        game = self.match.game
        decliner = game.offer.partner if game.offer and game.phase is Phase.ANSWER else game.turn
        return self.play_move(Decline(decliner), context)

    def withdraw_offer(self, context: Context) -> Transition:
        """Withdraw the current player's trade offer. The same partner may be asked again."""
        notification = Notify(_("The offer is withdrawn"))
        return self.play_move(Decline(self.match.game.turn), context).with_effects(notification)

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.continue_game(context)

    def on_back_press(self, context: Context) -> TransitionLike:
        if self.match.game.phase in COMPOSING_PHASES and not can_undo(self.match.game):
            return self.decline_proposal(context)
        return super().on_back_press(context)

    def on_team_press(self, team: int, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("Play with the dial and red"))

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("Red goes on"))

    def on_dial_press(self, context: Context) -> TransitionLike:
        return self

    def get_oled_view(self, context: Context) -> OledView:
        if not context.peeking:
            return self.get_main_view(context)
        game = self.match.game
        ladders = LaddersView(game.players, len(game.setup.ladder), game.turn)
        return OledView(Heading(_("Stages and rungs")), ladders, _("Let go. Red confirms"))

    def get_main_view(self, context: Context) -> OledView:
        """Return the OLED view that is displayed while the dial is not held."""
        raise NotImplementedError

    def get_led_view(self, context: Context) -> object:
        return self.build_ladder_view(self.match.game.decider or 0)

    def build_ladder_view(self, player: int) -> LadderLedView:
        game = self.match.game
        return LadderLedView(game.players[player], len(game.setup.ladder))

    def build_player_heading(self, player: int, context: Context) -> Heading:
        title = self.match.get_player_name(player, context)
        if len(title) <= MAX_SHORT_NAME_LENGTH:
            title = texts.format_name_with_colour(self.match, player, context)
        return Heading(title, texts.format_goal(self.match.game, player))

    def format_standings(self, context: Context) -> str:
        counts = (
            "-" if player.left else str(len(player.rungs)) for player in self.match.game.players
        )
        return _("Rungs {counts}").format(counts=" ".join(counts))
