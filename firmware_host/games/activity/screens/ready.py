"""Screens before the clock starts: the secret card, study time and winding the timer."""

from dataclasses import dataclass, replace

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    Actor,
    AttachmentSaved,
    ConfirmScreen,
    Context,
    Cue,
    Effect,
    Heading,
    Message,
    Notify,
    OledView,
    PickerView,
    Transition,
    TransitionLike,
    _,
    allow_phone_if,
    apply_effect,
    get_language,
    get_secret_hint,
    get_selection_hint,
    is_oled_unavailable,
    navigate_to,
    pack_drawing,
)
from firmware_host.api.cards import BANNED_MARK, MarksAdded, Term, get_term_keys, remove_guest_terms
from firmware_host.api.party import PeopleChanged
from firmware_host.games.activity import eligibility, guest_cards, picture_cards, texts
from firmware_host.games.activity.card_visibility import CardVisibility
from firmware_host.games.activity.match import ActivityMatch
from firmware_host.games.activity.screens.clock import RunningScreen, TurnScreen
from firmware_host.games.activity.turn import TurnCard, deal_card, mark_card_dealt
from firmware_host.games.activity.views import (
    BriefingView,
    ClockView,
    GreyCardView,
    SecretTermView,
    TimerBar,
    TrackLedView,
)
from firmware_host.rules.activity import Mode, Stack

STUDY_SECONDS = 10
SECONDS_PER_CLICK = 5
LEXICON_HINT_DELAY_SECONDS = 2


class CardScreen(TurnScreen):
    """A screen on which the card is dealt and can still be swapped."""

    def get_actions(self, context: Context) -> list[Action]:
        actions = super().get_actions(context)
        is_own_phone = (
            self.is_presenter_phone(context) and context.viewer_id != self.match.lender_id
        )
        if is_own_phone and picture_cards.should_offer_pictures(self.match, context):
            actions.append(
                Action(
                    "pictures",
                    _("Picture cards for me"),
                    self._switch_to_pictures,
                    allowed=Actor.PHONE,
                    style="quiet",
                )
            )
        return actions

    def _switch_to_pictures(self, context: Context) -> TransitionLike:
        """Enable picture cards for the viewer, and swap the card if it was already shown."""
        person = context.party.people.find_by_id(context.viewer_id)
        assert person
        change = PeopleChanged(context.party.people.with_person(person._replace(pictures=True)))
        return self.swap_card(context, change) if self.turn.is_seen else self.with_effects(change)

    def on_dial_press(self, context: Context) -> TransitionLike:
        turn = self.turn._replace(looks=self.turn.looks + 1)
        if self.turn.looks:
            self.require_card()
            return replace(self, turn=turn)
        if not self._is_card_still_valid(context):
            match = eligibility.clamp_difficulty(self.match, context).with_presenter_timer(context)
            new_turn, effects = deal_card(match, turn.stack, turn.mode, context)
            redealt_screen = replace(self, match=match, turn=new_turn)
            return (
                CardScreen.on_dial_press(redealt_screen, context)
                if new_turn.card
                else redealt_screen
            ).with_effects(*effects)
        self.require_card()
        visibility = CardVisibility.from_first_peek(
            self.match.game.turn, self.match.presenter_number, context
        )
        turn = turn._replace(witnesses=visibility)
        seen_screen = replace(self, match=self.match.with_presenter_timer(context), turn=turn)
        return seen_screen.save_progress().with_effects(*mark_card_dealt(self.match, turn, context))

    def _is_card_still_valid(self, context: Context) -> bool:
        """Return whether the dealt card is still valid.

        The presenter, the teams and their languages may change between the deal and the first peek.
        """
        if self.turn.criteria_key != eligibility.build_criteria_key(self.match, context):
            return False
        guest_term_id = self.turn.guest_term_id
        return not guest_term_id or guest_cards.is_still_dealable(
            guest_term_id, self.match, context
        )

    def _translate_term(self, term: Term, context: Context) -> Term:
        reader = context.get_reader(self.get_reader_id(context))
        return term.to_language(get_language(), *reader.languages)

    def format_peek_hint(self, dial_hint: str, context: Context) -> str:
        """Return `dial_hint`, or without an OLED how to see the card on a phone."""
        has_teammate = bool(context.participants.get_occupants(self.match.game.turn))
        if is_oled_unavailable(context) and has_teammate and self.needs_phone(context):
            return _("Borrow a teammate's phone")
        return get_secret_hint(dial_hint, context)

    def require_card_seen(self) -> None:
        if self.turn.is_unseen:
            raise ActionRejectedError(_("First hold the dial down to see the card"))

    def get_menu_items(self, context: Context) -> list[Action]:
        if not self.turn.card:
            return super().get_menu_items(context)
        message = Message(_("Ban this card?"), _("It stays out until the menu brings it back."))
        ban_question = ConfirmScreen(
            self, _("Ban the card"), message, self._ban_card, allowed=BOARD_AND_HOST
        )
        items = [
            Action("swap_card", _("Swap the card"), self.swap_card, allowed=BOARD_AND_HOST),
            Action(
                "ban_card", _("Ban the card"), navigate_to(ban_question), allowed=BOARD_AND_HOST
            ),
        ]
        return items + super().get_menu_items(context)

    def swap_card(self, context: Context, *extra_effects: Effect) -> Transition:
        effects: list[Effect]
        if term_id := self.turn.guest_term_id:
            effects = [
                guest_cards.return_swapped_term(
                    term_id,
                    self.turn.witnesses.seen_by,
                    self.match,
                    context,
                    is_seen=self.turn.is_seen,
                )
            ]
        else:
            effects = mark_card_dealt(self.match, self.turn, context)
        effects += extra_effects
        for effect in effects:
            context = apply_effect(context, effect)
        # On the start space the mode is picked again.
        is_on_start = self.match.game.space.stack is None
        mode = None if is_on_start else self.turn.mode
        transition = draw_card(self.match, self.turn.stack, mode, context)
        return transition.with_effects(*effects, Notify(_("Here is a new card")))

    def _ban_card(self, context: Context) -> TransitionLike:
        if self.turn.guest_term_id:
            return self.swap_card(
                context, remove_guest_terms({self.turn.guest_term_id}, context.party.people)
            )
        banned_keys = get_term_keys(self.turn.card)
        transition = self.swap_card(context, MarksAdded(BANNED_MARK, banned_keys))
        assert isinstance(transition.screen, CardScreen)
        if get_term_keys(transition.screen.turn.card) & (
            banned_keys | context.get_marks(BANNED_MARK)
        ):
            raise ActionRejectedError(_("That is the last card"))
        return transition


@dataclass(frozen=True)
class ReadyScreen(CardScreen):
    started_at: float | None = None  # start time of the turn, if this is its first screen
    wound_seconds: int = 0
    study_started_at: float | None = None
    studied_seconds: int = 0  # rounded down
    is_lexicon_open: bool = False

    step_id = "ready"

    def get_actions(self, context: Context) -> list[Action]:
        allowed = allow_phone_if(self.is_presenter_phone(context) and not self.turn.is_unseen)
        actions = [
            Action("start", _("Start the clock"), self.on_red_press, allowed=allowed, style="go")
        ]
        if self.turn.card:
            actions.append(
                Action("swap", _("Swap the card"), self.swap_card, allowed=allowed, style="quiet")
            )
        return [*actions, *super().get_actions(context)]

    def is_peek_shown_on_board(self, context: Context) -> bool:
        return True  # until the clock starts, the board also reacts to the other teams' peeks

    def on_dial_press(self, context: Context) -> TransitionLike:
        study_started_at = context.now if self.study_started_at is None else self.study_started_at
        return CardScreen.on_dial_press(
            replace(self, study_started_at=study_started_at, is_lexicon_open=False), context
        )

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        wound_seconds = self.wound_seconds + clicks * SECONDS_PER_CLICK
        return replace(
            self, wound_seconds=min(max(wound_seconds, 0), self.match.game.timer), started_at=None
        )

    def on_red_press(self, context: Context) -> TransitionLike:
        self.require_card_seen()
        running_screen = RunningScreen(
            self.match, self.turn, started_at=context.now, wound_seconds=self.wound_seconds
        )
        transition = running_screen.save_progress().with_effects(Cue.START)
        # A printed card's name repeats when its turn is played again.
        name = self.match.build_drawing_name(self.turn.term.text if self.turn.term else "")
        if name in context.attachments:
            return transition.with_effects(AttachmentSaved(name, pack_drawing([])))
        return transition

    def on_team_press(self, team: int, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("The clock is not running yet"))

    def on_back_press(self, context: Context) -> TransitionLike:
        if not context.peeking:
            return super().on_back_press(context)
        if not self.match.is_lexicon_allowed:
            raise ActionRejectedError(_("The table has ruled the lexicon out"))
        if not self._has_definition:
            raise ActionRejectedError(_("This term is not in the lexicon"))
        return replace(self, is_lexicon_open=not self.is_lexicon_open)

    def get_deadline(self, context: Context) -> float | None:
        if self.study_started_at is None or self.studied_seconds >= STUDY_SECONDS:
            return None
        return self.study_started_at + self.studied_seconds + 1

    def on_deadline(self, context: Context) -> TransitionLike:
        next_screen = replace(self, studied_seconds=self.studied_seconds + 1)
        return (
            next_screen.with_effects(Cue.TICK)
            if next_screen.studied_seconds == STUDY_SECONDS
            else next_screen
        )

    def get_led_view(self, context: Context) -> TrackLedView:
        timer_bar = (
            TimerBar(self.wound_seconds / self.match.game.timer) if self.wound_seconds else None
        )
        return (
            super()
            .get_led_view(context)
            ._replace(turn_started_at=self.started_at, timer_bar=timer_bar)
        )

    @property
    def study_label(self) -> str | None:
        """The study countdown text, or None if the countdown is not running."""
        seconds_left = (
            STUDY_SECONDS - self.studied_seconds if self.study_started_at is not None else 0
        )
        # Translators: the seconds left for reading the card.
        return _("Study: {seconds}").format(seconds=seconds_left) if seconds_left else None

    def get_oled_view(self, context: Context) -> OledView:
        turn, study_label = self.turn, self.study_label
        if context.peeking and turn.term and turn.mode:
            heading = Heading(texts.get_mode_name(turn.mode), study_label or "")
            term = SecretTermView(self._translate_term(turn.term, context), self.is_lexicon_open)
            return OledView(heading, term, self._format_card_hint())
        foul_rules = texts.format_foul_rules(turn.mode)
        if self.wound_seconds:
            clock = ClockView(turn.mode, self.wound_seconds, "", foul_rules)
            return OledView(
                self.get_heading(context, study_label), clock, self._format_hint(context)
            )
        headline = texts.get_mode_or_stack_name(turn.mode, turn.stack)
        if (
            (space_hint := self.get_space_hint(context))
            and self.match.game.space.stack
            and not turn.looks
        ):
            detail = f"{space_hint} {texts.format_guessers(self.match.game, context)}"
            message = Message(
                headline if turn.card else self._format_take_card(), detail, turn.mode or "card"
            )
            return OledView(self.get_heading(context), message, self._format_hint(context))
        briefing = BriefingView(turn.mode, headline, self._format_instruction(context), foul_rules)
        return OledView(
            self.get_heading(context, study_label), briefing, self._format_hint(context)
        )

    @property
    def _has_definition(self) -> bool:
        return bool(self.turn.term and self.turn.term.definition)

    def _format_take_card(self) -> str:
        return _("Take a red card.") if self.turn.stack is Stack.RED else _("Take a grey card.")

    def _format_instruction(self, context: Context) -> str:
        game = self.match.game
        if not self.turn.card:
            show_text = _("Show the other teams") if game.is_closed_round else _("Show nobody")
            return f"{self._format_take_card()} {show_text}"
        if self.turn.looks and not game.is_closed_round:
            return _("Show it to nobody: the others guess!")
        if self.turn.looks == 1:
            return _("Now show the card to the other teams")
        return texts.format_guessers(game, context)

    def _format_hint(self, context: Context) -> str:
        if self.turn.is_unseen:
            return self.format_peek_hint(_("Hold dial down: see card"), context)
        should_show_card = self.turn.looks == 1 and self.match.game.is_closed_round
        if should_show_card and not is_oled_unavailable(context):
            return _("Hold dial: show  Red: start")
        return _("Red: start the clock")

    def _format_card_hint(self) -> str:
        if self.is_lexicon_open:
            return _("Tap back: the term")
        if self.turn.looks > 1 and self.match.game.is_closed_round:
            return _("Others: watch for fouls")
        if (
            self.match.is_lexicon_allowed
            and self._has_definition
            and self.studied_seconds >= LEXICON_HINT_DELAY_SECONDS
        ):
            return _("Unsure? Tap back: lexicon")
        return _("For your eyes only")


@dataclass(frozen=True)
class TermSelectionScreen(CardScreen):
    """Grey card on the start space: the presenter sees all three insults, then picks the mode."""

    selected_index: int = 0

    step_id = "term"

    def get_actions(self, context: Context) -> list[Action]:
        allowed = allow_phone_if(self.is_presenter_phone(context) and not self.turn.is_unseen)
        screens = (
            replace(self, selected_index=index) for index in range(len(self.turn.card) or len(Mode))
        )
        actions = [
            Action(
                screen.mode.value,
                texts.get_mode_name(screen.mode),
                screen.on_red_press,
                allowed=allowed,
                icon=screen.mode.value,
            )
            for screen in screens
        ]
        return [*actions, *super().get_actions(context)]

    @property
    def mode(self) -> Mode:
        modes = [term.mode for term in self.turn.card if term.mode] or list(Mode)
        return modes[self.selected_index % len(modes)]

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(self, selected_index=self.selected_index + clicks)

    def on_red_press(self, context: Context) -> TransitionLike:
        self.require_card_seen()
        turn = self.turn._replace(mode=self.mode, looks=min(self.turn.looks, 1))
        return ReadyScreen(self.match, turn).save_progress()

    def get_oled_view(self, context: Context) -> OledView:
        if context.peeking and self.turn.card:
            card = GreyCardView(
                tuple(self._translate_term(term, context) for term in self.turn.card)
            )
            return OledView(self.get_heading(context), card, _("Let go, then pick one"))
        question = _("Pick how to present") if self.turn.card else _("Take a grey card, then pick")
        picker = PickerView(question, texts.get_mode_name(self.mode), icon=self.mode)
        peek_hint = self.format_peek_hint(_("Hold dial: see all three"), context)
        hint = peek_hint if self.turn.is_unseen else get_selection_hint()
        return OledView(self.get_heading(context), picker, hint)


def draw_card(
    match: ActivityMatch,
    stack: Stack,
    mode: Mode | None,
    context: Context,
    started_at: float | None = None,
) -> Transition:
    match = eligibility.clamp_difficulty(match, context)
    turn, effects = deal_card(match, stack, mode, context)
    return create_card_screen(match, turn, started_at).save_progress().with_effects(*effects)


def create_card_screen(
    match: ActivityMatch, turn: TurnCard, started_at: float | None = None
) -> CardScreen:
    must_pick = turn.stack is Stack.GREY and turn.mode is None
    return TermSelectionScreen(match, turn) if must_pick else ReadyScreen(match, turn, started_at)
