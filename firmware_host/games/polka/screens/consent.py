"""Consent screens. Agreeing takes a dial turn and then red, so red alone never answers."""

from dataclasses import dataclass, replace

from firmware_host.api import ActionRejectedError, Context, Heading, OledView, TransitionLike, _
from firmware_host.games.polka import texts
from firmware_host.games.polka.screens.base import PolkaScreen
from firmware_host.games.polka.views import ConsentLedView, ConsentPromptView, DieView
from firmware_host.rules.polka import Agree, Rolled

ANSWER_TIMEOUT_SECONDS = 8.0  # a selected yes expires, so that nobody else can confirm it later


class ProposalScreen(PolkaScreen):
    """Base class of the proposal screens. Back and every team button decline immediately."""

    def on_back_press(self, context: Context) -> TransitionLike:
        return self.decline_proposal(context)

    def on_team_press(self, team: int, context: Context) -> TransitionLike:
        return self.decline_proposal(context)

    def on_dial_press(self, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("The red button confirms"))

    def get_led_view(self, context: Context) -> object:
        game = self.match.game
        if game.set_in_play is None:
            return super().get_led_view(context)
        return ConsentLedView(
            tuple(game.players[player].colour for player in self.match.pair),
            tuple(player not in game.set_in_play.waiting_for for player in self.match.pair),
        )


@dataclass(frozen=True)
class PartnerRollScreen(ProposalScreen):
    roll_event: Rolled

    def get_main_view(self, context: Context) -> OledView:
        player, partner = (self.match.get_player_name(seat, context) for seat in self.match.pair)
        die = DieView(self.roll_event.result, partner, _("If you both say yes"))
        heading = Heading(_("A partner for {name}").format(name=player))
        return OledView(heading, die, _("Red: ask both   Back: no"))


@dataclass(frozen=True)
class ConsentScreen(ProposalScreen):
    """Prompts one player to answer a trade or a set. Each player gets a new instance."""

    selected_answer: bool | None = None
    expires_at: float = 0.0

    @property
    def responder(self) -> int:
        assert self.match.game.decider is not None
        return self.match.game.decider

    def get_answer(self, context: Context) -> bool | None:
        return self.selected_answer if context.now < self.expires_at else None

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(
            self, selected_answer=clicks > 0, expires_at=context.now + ANSWER_TIMEOUT_SECONDS
        )

    def on_red_press(self, context: Context) -> TransitionLike:
        answer = self.get_answer(context)
        if answer is None:
            name = self.match.get_player_name(self.responder, context)
            raise ActionRejectedError(_("{name} turns the dial first").format(name=name))
        return (
            self.play_move(Agree(self.responder), context)
            if answer
            else self.decline_proposal(context)
        )

    def get_deadline(self, context: Context) -> float | None:
        return self.expires_at if context.now < self.expires_at else None

    def get_main_view(self, context: Context) -> OledView:
        game, answer = self.match.game, self.get_answer(context)
        name = self.match.get_player_name(self.responder, context)
        if game.set_in_play:
            progress_text = _("{n} of 2").format(n=3 - len(game.set_in_play.waiting_for))
            heading = Heading(_("{name}, you in?").format(name=name), progress_text)
        else:
            heading = Heading(_("{name}, trade?").format(name=name))
        hint = {
            None: _("Dial it yourself. Back: no"),
            True: _("Red: I say yes"),
            False: _("Red: no, at no cost"),
        }[answer]
        terms = texts.format_terms(self.match, self.responder, context)
        return OledView(heading, ConsentPromptView(terms, _("No"), _("Yes"), answer), hint)
