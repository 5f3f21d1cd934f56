"""Result screen after a verdict: reveals the term and shows the move."""

from dataclasses import dataclass

from firmware_host.api import (
    Action,
    Actor,
    Context,
    Heading,
    OledView,
    TransitionLike,
    _,
    allow_phone_if,
    get_language,
)
from firmware_host.api.cards import Term
from firmware_host.games.activity import texts
from firmware_host.games.activity.duration import call_last_round_if_due
from firmware_host.games.activity.screens.base import ActivityScreen
from firmware_host.games.activity.views import (
    PieceMoves,
    SecretTermView,
    TrackLedView,
    TurnResultView,
)
from firmware_host.rules.activity import Mode, Outcome, Verdict


@dataclass(frozen=True)
class TurnResultScreen(ActivityScreen):
    verdict: Verdict
    outcome: Outcome
    term: Term | None
    started_at: float

    step_id = "result"

    def get_actions(self, context: Context) -> list[Action]:
        label = _("Next turn") if self.match.game.winner is None else _("See who won")
        line = self.match.last_line or {}
        has_presented = context.viewer_id in (line.get("presenter_id"), line.get("lender_id"))
        return [
            Action("next", label, self.on_red_press, allowed=Actor.HOST | Actor.PHONE, style="go"),
            Action(
                "undo",
                _("Undo"),
                self.on_back_press,
                allowed=allow_phone_if(has_presented),
                style="quiet",
            ),
        ]

    def on_red_press(self, context: Context) -> TransitionLike:
        match, last_round_effects = call_last_round_if_due(self.match, context)
        return match.flow.get_screen(match, context).with_effects(*last_round_effects)

    def on_back_press(self, context: Context) -> TransitionLike:
        return self.match.flow.undo_move(self, context)

    def on_dial_press(self, context: Context) -> TransitionLike:
        return self if self.definition else super().on_dial_press(context)

    def get_led_view(self, context: Context) -> TrackLedView:
        moves = PieceMoves(self.outcome.advances, self.outcome.hits, self.started_at)
        return super().get_led_view(context)._replace(turn=None, moves=moves)

    def format_title(self, context: Context) -> str:
        return texts.format_gains(self.outcome, context) or texts.describe_move(
            self.verdict, context
        )

    @property
    def reason(self) -> str:
        return texts.format_score_reason(self.match.get_previous().game, self.verdict)

    @property
    def author_credit(self) -> str:
        """The credit line for the guest who wrote the term, or ""."""
        author = self.match.last_line and self.match.last_line.get("author")
        return _("From {name}").format(name=author) if author else ""

    @property
    def definition(self) -> str:
        """The term's definition after an explaining turn, else "".

        It lets the other teams check that the presenter avoided its words.
        """
        term = self.term
        return (
            term.definition
            if term and term.mode is Mode.EXPLAIN and self.match.is_lexicon_allowed
            else ""
        )

    def get_translations(self, context: Context) -> dict[str, str]:
        """Return the term by participant language, current language first, without duplicates."""
        seated_ids = (
            participant.id for participant in context.participants if participant.seat is not None
        )
        texts_by_language: dict[str, str] = {}
        if self.term is None:
            return texts_by_language
        term_languages = dict(self.term.translations)
        reader_languages = (
            next(filter(term_languages.__contains__, reader.languages), context.language)
            for reader in map(context.get_reader, seated_ids)
        )
        for language in (get_language(), context.language, *reader_languages):
            if (text := self.term.to_language(language).text) not in texts_by_language.values():
                texts_by_language[language] = text
        return texts_by_language

    def get_reader_id(self, context: Context) -> None:
        """Return None: this screen is for all players."""

    def get_oled_view(self, context: Context) -> OledView:
        title, term = self.format_title(context), self.term
        if term and self.definition and context.peeking:
            term_view = SecretTermView(term.to_language(get_language()), is_lexicon_open=True)
            return OledView(Heading(title), term_view, _("Let go to return"))
        if term:
            headline = " · ".join(self.get_translations(context).values())
        else:
            headline = _("Well done!") if self.outcome.advances else _("Bad luck")
        picture = term.picture if term else ""
        message = TurnResultView(
            headline, texts.format_outcome(self.outcome, context), self.reason, picture
        )
        hint = (
            _("Red: next  Hold dial: lexicon") if self.definition else _("Red: next   Back: undo")
        )
        return OledView(Heading(title, self.author_credit), message, hint)
