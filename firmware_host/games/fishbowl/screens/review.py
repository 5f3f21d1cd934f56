"""The screen on which the table checks a run's credited terms before they are scored."""

import math
from dataclasses import dataclass, replace
from functools import partial

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    Context,
    GameEvent,
    Heading,
    ListScreen,
    OledView,
    Transition,
    TransitionLike,
    _,
    allow_phone_if,
    get_language,
)
from firmware_host.api.cards import Term
from firmware_host.games.fishbowl.match import RunState
from firmware_host.games.fishbowl.screens.base import PresenterScreen
from firmware_host.rules import fishbowl

MAX_ROW_LENGTH = 19  # characters that fit beside a checkbox


@dataclass(frozen=True)
class RunScreen(PresenterScreen):
    """A screen of a run that has started and is not in the record yet."""

    state: RunState

    @property
    def state_version(self) -> str:
        run = self.state.run
        changes = len(run.guessed), run.foul_count, int(run.skipped), *run.taken_back
        return f"{super().state_version}/{'/'.join(map(str, changes))}"

    @property
    def displayed_seconds(self) -> int:
        return math.ceil(self.state.seconds_left)

    def get_presenter_number(self) -> int:
        return self.state.presenter_number

    def save_progress(self) -> Transition:
        return self.with_effects(self.state.to_progress())


@dataclass(frozen=True)
class ReviewScreen(RunScreen, ListScreen):
    """The first row scores the run. Each other row takes a term back, or credits it again."""

    phase = "review"

    def get_reader_id(self, context: Context) -> None:
        """Return None: the whole table reads this screen."""

    def get_title(self) -> str:
        if len(self.state.run.credited) == len(self.match.game.bowl):
            return _("The bowl is empty!")
        return _("Stopped") if self.state.seconds_left else _("Time is up!")

    def get_heading(self, context: Context) -> Heading:
        return Heading(self.get_title(), team=self.match.team)

    def get_host_prompt(self, context: Context) -> str:
        return _("Untick a term to take it back")

    def get_guessed_term(self, index: int, context: Context) -> Term:
        return self.match.terms[index].term.to_language(get_language(), context.language)

    def get_actions(self, context: Context) -> list[Action]:
        run, is_seated = self.state.run, context.viewer_seat is not None
        can_score = self.is_viewer_presenter(context) or (
            is_seated and context.viewer_id == self.state.phone_owner_id
        )
        score = Action(
            "score",
            # Translators: a button that adds a turn's points to the team's score.
            _("Score it"),
            self._score_run,
            f"+{len(run.credited)}",
            allowed=BOARD_AND_HOST | allow_phone_if(can_score),
            style="go",
        )
        return [
            score,
            *(
                Action(
                    f"term:{position}",
                    self.get_guessed_term(index, context).text,
                    partial(self._set_credited, index, index in run.taken_back),
                    allowed=BOARD_AND_HOST | allow_phone_if(is_seated),
                    is_checked=index not in run.taken_back,
                    style="custom",
                )
                for position, index in enumerate(run.guessed)
            ),
        ]

    def get_rows(self, context: Context) -> list[Action]:
        score, *terms = super().get_rows(context)
        return [score, *(replace(term, label=_shorten_label(term.label)) for term in terms)]

    def get_oled_view(self, context: Context) -> OledView:
        has_terms = self.state.run.guessed and not self.selected_index
        view = super().get_oled_view(context)
        return view._replace(hint=_("Red: OK   Dial: take back")) if has_terms else view

    def _set_credited(self, index: int, is_credited: bool, context: Context) -> TransitionLike:
        run = self.state.run.set_credited(index, is_credited=is_credited)
        return replace(self, state=self.state.with_changes(run=run)).save_progress()

    def _score_run(self, context: Context) -> TransitionLike:
        run, presenter = self.state.run, self.get_presenter(context)
        optional_fields = {
            "cards": [
                self.match.terms[index].to_record(context.language) for index in run.credited
            ],
            "taken_back": list(run.taken_back),
            "fouls": run.foul_count,
            "presenter": presenter and presenter.name,
            "presenter_id": presenter and presenter.id,
        }
        line = (
            fishbowl.to_line(run.to_run(self.state.seconds_left))
            | {"presenter_number": self.state.presenter_number}
            | {key: value for key, value in optional_fields.items() if value}
        )
        events = [GameEvent("scored", self.match.team)] * bool(run.credited)
        return self.match.play_move(line, context).with_effects(*events)


def _shorten_label(label: str) -> str:
    return label if len(label) <= MAX_ROW_LENGTH else f"{label[: MAX_ROW_LENGTH - 1]}…"
