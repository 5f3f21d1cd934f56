"""Screens of a timed turn: running, paused, and stopped for the verdict."""

from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from typing import Self

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    Actor,
    Context,
    Cue,
    GameEvent,
    Heading,
    ListScreen,
    Notify,
    OledView,
    PickerView,
    Transition,
    TransitionLike,
    TurnProgress,
    _,
    allow_phone_if,
    get_language,
    get_selection_hint,
)
from firmware_host.api.party import ApprovalQuestion, ApprovalScope, Participant, require_approval
from firmware_host.games.activity import texts
from firmware_host.games.activity.card_visibility import CardVisibility
from firmware_host.games.activity.duration import build_elapsed_field
from firmware_host.games.activity.screens.base import ActivityScreen, PresenterScreen
from firmware_host.games.activity.turn import TurnCard
from firmware_host.games.activity.views import ClockView, SecretTermView, TimerBar, TrackLedView
from firmware_host.rules.activity import Guess, Miss, Team, Verdict, judge, to_line

COUNTDOWN_TICK_SECONDS = 5
SAVE_INTERVAL_SECONDS = 5  # at most this much clock time is lost on power loss
BUZZ_LOCKOUT_SECONDS = 0.4  # team buttons are ignored for this long after a team's press


@dataclass(frozen=True)
class TurnScreen(PresenterScreen):
    turn: TurnCard

    def get_actions(self, context: Context) -> list[Action]:
        return [*self.build_peek_actions(context), *super().get_actions(context)]

    def build_peek_actions(self, context: Context) -> list[Action]:
        allowed = allow_phone_if(self.can_see_card(context))
        return [
            Action(
                "peek",
                _("Hold to see the card"),
                self._peek_on_phone,
                allowed=allowed,
                style="custom",
            )
        ]

    def get_card_visibility(self) -> CardVisibility | None:
        return self.turn.witnesses if self.turn.is_seen else None

    def has_seen_card(self, context: Context) -> bool:
        return self.turn.is_seen and context.viewer_id in self.turn.witnesses.seen_by

    def is_foul_watcher(self, context: Context) -> bool:
        """Return whether the viewer watches for fouls, as the other teams do in a closed round."""
        game, seat = self.match.game, context.viewer_seat
        is_other_team = game.is_closed_round and seat != game.turn and seat in game.teams
        return is_other_team and not self.is_late_joiner(context)

    def can_see_card(self, context: Context) -> bool:
        """Return whether the viewer may see the card.

        The presenter may. In a closed round the other teams may too, once the presenter has.
        """
        if not self.turn.card:
            return False
        is_shown = self.turn.is_seen and self.turn.term is not None
        return self.is_presenter_phone(context) or (is_shown and self.is_foul_watcher(context))

    def is_peek_shown_on_board(self, context: Context) -> bool:
        return self.is_presenter_phone(context)

    def hand_card_to(self, participant: Participant, context: Context) -> Self:
        """Require the approval of the presenter who has seen the card."""
        if (visibility := self.get_card_visibility()) is None:
            return self
        require_approval(
            ApprovalQuestion(
                _("May I present instead?"), ApprovalScope.TURN, visibility.presenter_id
            ),
            context,
        )
        visibility = visibility.with_viewer(participant.id, self.match.game.turn)
        return replace(
            self,
            turn=self.turn._replace(witnesses=visibility._replace(presenter_id=participant.id)),
        )

    def _peek_on_phone(self, context: Context) -> TransitionLike:
        assert context.viewer_seat is not None
        screen, effects = (
            self.on_dial_press(context) if self.is_peek_shown_on_board(context) else self
        ).with_effects()
        assert isinstance(screen, TurnScreen)
        if not screen.turn.is_seen or screen.has_seen_card(context):
            return screen.with_effects(*effects)
        visibility = screen.turn.witnesses.with_viewer(context.viewer_id, context.viewer_seat)
        screen = replace(screen, turn=screen.turn._replace(witnesses=visibility))
        return screen.save_progress().with_effects(*effects)

    def on_dial_press(self, context: Context) -> TransitionLike:
        self.require_card()
        return self.with_effects(Cue.PEEK)

    def build_progress(self) -> TurnProgress:
        """Return the state needed to restore this screen after power loss."""
        return self.turn.to_progress()

    def save_progress(self) -> Transition:
        return self.with_effects(
            TurnProgress({**self.build_progress().progress, **self.match.get_presenter_fields()})
        )

    def get_presenter(self, context: Context) -> Participant | None:
        """Return the presenter, who is fixed at the first peek regardless of later seat changes."""
        if self.turn.is_seen:
            return context.participants.find_by_id(self.turn.witnesses.presenter_id)
        return super().get_presenter(context)

    def require_card(self) -> None:
        if not self.turn.card:
            raise ActionRejectedError(_("You play with printed cards"))

    def get_secret_view(self, context: Context) -> OledView | None:
        """Return the term's view while the dial is held, else None.

        Once the clock has started, this is the only path by which the term reaches the OLED.
        """
        if not (context.peeking and self.turn.term):
            return None
        term = SecretTermView(self.turn.term.to_language(get_language()))
        return OledView(self.get_heading(context), term, _("Let go to hide the card"))

    def build_guess(self, team: Team, seconds: float, context: Context) -> Guess:
        game = self.match.game
        if team not in game.teams:
            raise ActionRejectedError(
                _("{team} is not playing").format(team=context.get_team_name(team))
            )
        if team not in game.guessers:
            raise ActionRejectedError(texts.format_guessers(game, context))
        return Guess(team, seconds)

    def build_timer_led_view(self, elapsed_seconds: float, context: Context) -> TrackLedView:
        game = self.match.game
        timer_bar = TimerBar(
            1 - elapsed_seconds / game.timer, is_late=elapsed_seconds >= game.quick_guess
        )
        return ActivityScreen.get_led_view(self, context)._replace(timer_bar=timer_bar)

    def resume_clock(self, elapsed_seconds: float, context: Context) -> Transition:
        return (
            RunningScreen(
                self.match, self.turn, context.now - elapsed_seconds, int(elapsed_seconds)
            )
            .save_progress()
            .with_effects(Cue.START)
        )

    def replay_turn(self, context: Context) -> Transition:
        """Restart the turn with a new card."""
        transition = self.continue_game(context).with_effects()
        assert isinstance(transition.screen, PresenterScreen)
        new_screen = replace(transition.screen, match=self.match)  # keeps the presenter
        return new_screen.save_progress().with_effects(*transition.effects)


@dataclass(frozen=True)
class RunningScreen(TurnScreen):
    started_at: float  # clock start time, shifted forward by any pauses
    whole_seconds: int = 0  # elapsed, rounded down
    wound_seconds: int | None = None  # timer value that the presenter had dialled

    step_id = "running"

    def get_actions(self, context: Context) -> list[Action]:
        allowed = Actor.HOST | self.allow_presenter(context)
        actions = [
            Action("stop", _("Stop the clock"), self.on_red_press, allowed=allowed, style="go"),
            Action("pause", _("Pause"), self.pause_timer, allowed=allowed, style="quiet"),
            *self.build_peek_actions(context),
        ]
        seat = context.viewer_seat
        if seat is None or self.is_presenter_phone(context) or self.is_late_joiner(context):
            return actions
        if seat in self.match.game.guessers and not self.has_seen_card(context):
            actions.append(
                Action(
                    "buzz",
                    _("Got it!"),
                    partial(self.on_team_press, seat),
                    allowed=Actor.PHONE,
                    style="buzzer",
                )
            )
        elif self.is_foul_watcher(context):
            actions.append(
                Action("call_foul", _("Foul!"), self._call_foul, allowed=Actor.PHONE, icon="close")
            )
        return actions

    def get_elapsed_seconds(self, context: Context) -> float:
        return round(max(context.now - self.started_at, 0.0), 3)

    @property
    def gain_label(self) -> str:
        """The spaces that a guess earns now in a closed round, such as "+2"."""
        game = self.match.game
        if not game.is_closed_round:
            return ""
        shift = judge(game, Guess(game.turn, self.whole_seconds + 1)).advances[0]
        return f"+{shift.target - shift.origin}"

    def on_red_press(self, context: Context) -> TransitionLike:
        game, elapsed_seconds = self.match.game, self.get_elapsed_seconds(context)
        proposal = Guess(game.turn, elapsed_seconds) if game.is_closed_round else None
        return VerdictScreen(self.match, self.turn, elapsed_seconds, proposal).save_progress()

    def on_team_press(self, team: int, context: Context) -> TransitionLike:
        elapsed_seconds = self.get_elapsed_seconds(context)
        guess = self.build_guess(team, elapsed_seconds, context)
        return VerdictScreen(
            self.match, self.turn, elapsed_seconds, guess, context.now
        ).save_progress()

    def _call_foul(self, context: Context) -> Transition:
        """Propose a foul; the players confirm it, pick another verdict or resume the clock."""
        participant = context.participants.find_by_id(context.viewer_id)
        assert participant
        return (
            VerdictScreen(self.match, self.turn, self.get_elapsed_seconds(context), Miss.FOUL)
            .save_progress()
            .with_effects(Notify(_("{name} calls a foul").format(name=participant.name)), Cue.FOUL)
        )

    def pause_timer(self, context: Context) -> Transition:
        return PausedScreen(
            self.match, self.turn, self.get_elapsed_seconds(context)
        ).save_progress()

    def on_back_press(self, context: Context) -> TransitionLike:
        return self.pause_timer(context)

    def get_deadline(self, context: Context) -> float:
        return self.started_at + self.whole_seconds + 1

    def on_deadline(self, context: Context) -> TransitionLike:
        game, next_screen = self.match.game, replace(self, whole_seconds=self.whole_seconds + 1)
        seconds_left = game.timer - next_screen.whole_seconds
        if seconds_left <= 0:
            return (
                VerdictScreen(self.match, self.turn, game.timer, Miss.NOBODY)
                .save_progress()
                .with_effects(Cue.RING)
            )
        transition = (
            next_screen.save_progress()
            if next_screen.whole_seconds % SAVE_INTERVAL_SECONDS == 0
            else Transition(next_screen)
        )
        if next_screen.whole_seconds == int(game.quick_guess):
            return transition.with_effects(Cue.MARK)
        return (
            transition.with_effects(Cue.TICK)
            if seconds_left <= COUNTDOWN_TICK_SECONDS
            else transition
        )

    def build_progress(self) -> TurnProgress:
        return self.turn.to_progress(ran=self.whole_seconds)

    def get_led_view(self, context: Context) -> TrackLedView:
        if self.wound_seconds is None or self.whole_seconds:
            return self.build_timer_led_view(self.whole_seconds, context)
        timer_bar = TimerBar(
            1.0,
            initial_level=self.wound_seconds / self.match.game.timer,
            started_at=self.started_at,
        )
        return super().get_led_view(context)._replace(timer_bar=timer_bar)

    def get_oled_view(self, context: Context) -> OledView:
        game, mode = self.match.game, self.turn.mode
        clock = ClockView(
            mode, game.timer - self.whole_seconds, self.gain_label, texts.format_foul_rules(mode)
        )
        heading = self.get_heading(context, None if game.is_closed_round else _("Open round"))
        return self.get_secret_view(context) or OledView(
            heading, clock, _("Got it? Team button or red")
        )


@dataclass(frozen=True)
class PausedScreen(TurnScreen, ListScreen):
    elapsed_seconds: float

    step_id = "paused"

    def get_heading(self, context: Context, corner: str | None = None) -> Heading:
        time_left_text = _("{seconds:.0f} s left").format(
            seconds=self.match.game.timer - int(self.elapsed_seconds)
        )
        return Heading(_("Paused"), time_left_text, self.match.game.turn)

    def get_actions(self, context: Context) -> list[Action]:
        return [
            Action(
                "run",
                _("Run on"),
                self.on_back_press,
                allowed=BOARD_AND_HOST | self.allow_presenter(context),
                style="go",
            ),
            Action(
                "restart_clock",
                _("Restart the clock"),
                lambda context: self.resume_clock(0, context),
                allowed=BOARD_AND_HOST,
            ),
            Action("take_new_card", _("Take a new card"), self.replay_turn, allowed=BOARD_AND_HOST),
            *super().get_actions(context),
        ]

    def on_back_press(self, context: Context) -> TransitionLike:
        return self.resume_clock(self.elapsed_seconds, context)

    def on_team_press(self, team: int, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("The clock is paused"))

    def build_progress(self) -> TurnProgress:
        return self.turn.to_progress(ran=self.elapsed_seconds)

    def get_led_view(self, context: Context) -> TrackLedView:
        return self.build_timer_led_view(self.elapsed_seconds, context)

    def get_oled_view(self, context: Context) -> OledView:
        return self.get_secret_view(context) or super().get_oled_view(context)


class PlayAgain(Enum):
    """Extra choice after an undo: replay the turn instead of giving a verdict."""

    AGAIN = "again"


@dataclass(frozen=True)
class VerdictScreen(TurnScreen):
    elapsed_seconds: float
    proposal: Verdict | PlayAgain | None
    buzzed_at: float | None = None  # time of the last team button press
    undone_verdict: Verdict | None = None  # if set, the term has already been revealed

    step_id = "verdict"

    def get_actions(self, context: Context) -> list[Action]:
        allowed = Actor.HOST | self.allow_presenter(context)
        actions = [self._build_verdict_action(choice, allowed, context) for choice in self.choices]
        if self.undone_verdict is None and self.elapsed_seconds < self.match.game.timer:
            actions.append(
                Action("run", _("Run on"), self.on_back_press, allowed=allowed, style="quiet")
            )
        return [*actions, *super().get_actions(context)]

    def get_host_prompt(self, context: Context) -> str:
        return _("Who got it?")

    def _build_verdict_action(
        self, verdict: Verdict | PlayAgain, allowed: Actor, context: Context
    ) -> Action:
        confirm = replace(self, proposal=verdict).on_red_press
        if verdict is PlayAgain.AGAIN:
            return Action("again", _("Play again"), confirm, allowed=allowed, style="quiet")
        return Action(
            f"team:{verdict.team}" if isinstance(verdict, Guess) else verdict.value,
            texts.describe_move(verdict, context),
            confirm,
            texts.format_gains(judge(self.match.game, verdict), context),
            allowed=allowed,
            style="go" if verdict == self.proposal else "plain",
        )

    def on_team_press(self, team: int, context: Context) -> TransitionLike:
        if self.buzzed_at is not None and context.now - self.buzzed_at < BUZZ_LOCKOUT_SECONDS:
            return self
        guess = self.build_guess(team, self.elapsed_seconds, context)
        return replace(self, proposal=guess, buzzed_at=context.now).save_progress()

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        choices = self.choices
        index = choices.index(self.proposal) if self.proposal in choices else -(clicks > 0)
        return replace(self, proposal=choices[(index + clicks) % len(choices)]).save_progress()

    def on_red_press(self, context: Context) -> TransitionLike:
        if self.proposal is PlayAgain.AGAIN:
            return self.replay_turn(context)
        if self.verdict is None:
            raise ActionRejectedError(_("Who got it? Press their button or turn the dial"))
        line = {
            **to_line(self.verdict),
            "seconds": self.elapsed_seconds,
            **self.turn.to_record_fields(context.language),
        }
        line |= {**self.match.get_presenter_fields(), **build_elapsed_field(self.match, context)}
        if presenter := self.get_presenter(context):
            line |= {"presenter": presenter.name, "presenter_id": presenter.id}
        if self.undone_verdict is not None and self.undone_verdict != self.proposal:
            line["corrects"] = to_line(self.undone_verdict)
        outcome = judge(self.match.game, self.verdict)
        return (
            replace(self.match, judged_term=self.turn.term)
            .play_move(line, context)
            .with_effects(
                *(GameEvent("scored", shift.team) for shift in outcome.advances),
                *(GameEvent("hit", shift.team) for shift in outcome.hits),
            )
        )

    def on_back_press(self, context: Context) -> TransitionLike:
        if self.undone_verdict is not None:
            return super().on_back_press(context)
        if self.elapsed_seconds >= self.match.game.timer:
            raise ActionRejectedError(_("No time is left"))
        return self.resume_clock(self.elapsed_seconds, context)

    @property
    def choices(self) -> list[Verdict | PlayAgain]:
        guesses = [Guess(team, self.elapsed_seconds) for team in self.match.game.guessers]
        return [*guesses, *Miss, *(PlayAgain if self.undone_verdict else ())]

    @property
    def verdict(self) -> Verdict | None:
        """The proposed verdict, or None if a correction has since made it invalid."""
        proposal = self.proposal
        return proposal if isinstance(proposal, Verdict) and proposal in self.choices else None

    @property
    def reason(self) -> str:
        """The reason for requesting a verdict, or "" if a player stopped the clock."""
        if self.undone_verdict is not None:
            return _("Verdict undone")
        return _("Time is up!") if self.elapsed_seconds >= self.match.game.timer else ""

    def build_progress(self) -> TurnProgress:
        proposal = to_line(self.proposal) if isinstance(self.proposal, Verdict) else None
        undone_line = self.undone_verdict and to_line(self.undone_verdict)
        return self.turn.to_progress(
            ran=self.elapsed_seconds, stopped=True, proposal=proposal, undone=undone_line
        )

    def get_led_view(self, context: Context) -> TrackLedView:
        return self.build_timer_led_view(self.elapsed_seconds, context)

    def get_oled_view(self, context: Context) -> OledView:
        corner = "" if self.reason else _("{ran:.1f} s").format(ran=self.elapsed_seconds)
        heading = Heading(self.reason or _("Stopped"), corner, self.match.game.turn)
        hint = (
            get_selection_hint()
            if self.proposal in self.choices
            else _("Their button, or the dial")
        )
        return self.get_secret_view(context) or OledView(heading, self._build_picker(context), hint)

    def _build_picker(self, context: Context) -> PickerView:
        question = _("Who got it?")
        if self.proposal is PlayAgain.AGAIN:
            return PickerView(question, _("Play again"), _("Same turn, new card"))
        if self.verdict is None:
            return PickerView(question, "?")
        outcome = judge(self.match.game, self.verdict)
        gains = texts.format_gains(outcome, context) or _("No piece moves")
        return PickerView(question, texts.get_verdict_name(self.verdict, context), gains)
