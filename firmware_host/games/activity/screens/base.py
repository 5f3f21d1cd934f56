"""Base class of Activity's in-game screens."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from firmware_host.api import (
    Action,
    Actor,
    Context,
    Cue,
    Heading,
    MatchScreen,
    Notify,
    Transition,
    TransitionLike,
    TurnProgress,
    _,
    allow_phone_if,
)
from firmware_host.api.party import Participant, format_player_name
from firmware_host.api.render import format_team_standings
from firmware_host.games.activity.card_visibility import CardVisibility
from firmware_host.games.activity.match import ActivityMatch
from firmware_host.games.activity.picture_cards import is_enabled_for_presenter
from firmware_host.games.activity.texts import (
    get_round_label,
    get_space_hint,
    get_stack_note,
)
from firmware_host.games.activity.views import TrackLedView
from firmware_host.rules.activity import Stack

MAX_HEADING_LENGTH = 26  # characters


@dataclass(frozen=True)
class ActivityScreen(MatchScreen[ActivityMatch]):
    match: ActivityMatch  # redeclared because mypy loses the generic type in `replace`

    step_id: ClassVar[str] = ""  # identifies the step of the turn in `state_version`

    @property
    def state_version(self) -> str:
        return f"{self.match.line_count}/{self.step_id}/{self.match.presenter_number}"

    def is_presenter_phone(self, context: Context) -> bool:
        """Return whether the viewer's phone is the presenter's own, or is lent to the presenter."""
        presenter = self.get_presenter(context)
        phone_owner_ids = presenter and presenter.id, self.match.lender_id
        return context.viewer_seat == self.match.game.turn and context.viewer_id in phone_owner_ids

    def allow_presenter(self, context: Context) -> Actor:
        return allow_phone_if(self.is_presenter_phone(context))

    def get_card_visibility(self) -> CardVisibility | None:
        """Return the card's visibility state, or None until the card has been shown."""
        return None

    def get_led_view(self, context: Context) -> TrackLedView:
        game = self.match.game
        pieces = tuple((team, game.positions[team]) for team in game.teams)
        return TrackLedView(game.track, pieces, game.turn)

    def format_standings(self, context: Context) -> str:
        game = self.match.game
        return format_team_standings({team: game.positions[team] for team in game.teams})

    def get_space_hint(self, context: Context) -> str:
        """Return a one-line explanation of the space type on its first visit, else ""."""
        space = self.match.game.space
        if space.stack is Stack.GREY and is_enabled_for_presenter(self.match, context):
            return ""  # a grey picture card has no insult
        return get_space_hint(space, self.match.visited_spaces)

    def get_stack_note(self, stack: Stack, context: Context) -> str:
        return "" if is_enabled_for_presenter(self.match, context) else get_stack_note(stack)

    def get_presenter(self, context: Context) -> Participant | None:
        """Return the presenting participant, or None if the presenter is unregistered."""
        return context.participants.find_occupant(self.match.game.turn, self.match.presenter_number)

    def get_reader_id(self, context: Context) -> str | None:
        participant = self.get_presenter(context)
        return participant.id if participant else None

    def get_presenter_name(self, context: Context) -> str:
        participant = self.get_presenter(context)
        return participant.name if participant else format_player_name(self.match.presenter_number)

    def get_heading(self, context: Context, corner: str | None = None) -> Heading:
        """Return the heading that shows the presenting team and the presenter."""
        game = self.match.game
        team_name, round_label = context.get_team_name(game.turn), get_round_label(game)
        if corner is not None or (game.three_players and not self.get_presenter(context)):
            return Heading(team_name, round_label if corner is None else corner, game.turn)
        presenter_name = self.get_presenter_name(context)
        if not round_label:
            return Heading(team_name, presenter_name, game.turn)
        # Either the team's name or its shape fits, not both.
        title = f"{round_label}: {team_name}"
        if len(title + presenter_name) <= MAX_HEADING_LENGTH:
            return Heading(title, presenter_name)
        return Heading(round_label, presenter_name, game.turn)


class PresenterScreen(ActivityScreen):
    """A screen of a turn that has no verdict yet. A teammate may take over, or lend a phone."""

    def get_actions(self, context: Context) -> list[Action]:
        if context.viewer_seat != self.match.game.turn or self.is_presenter_phone(context):
            return []
        actions = [
            Action(
                "present",
                _("I present instead"),
                self._take_over,
                allowed=Actor.PHONE,
                style="quiet",
            )
        ]
        if self.needs_phone(context) and not self.is_late_joiner(context):
            label = _("Lend this phone to {name}").format(name=self.get_presenter_name(context))
            actions.append(
                Action("lend", label, self._lend_phone, allowed=Actor.PHONE, style="quiet")
            )
        return actions

    def needs_phone(self, context: Context) -> bool:
        """Return whether the presenter has no phone, and has not borrowed a teammate's."""
        presenter = self.get_presenter(context)
        person = context.party.people.find_by_id(presenter.id) if presenter else None
        lender_seat = context.participants.get_seat(self.match.lender_id)
        return not (person and person.phone) and lender_seat != self.match.game.turn

    def is_late_joiner(self, context: Context) -> bool:
        """Return whether the viewer took their seat after the card was first shown.

        Such a viewer could be a guesser under a new name, or the presenter, so they are excluded
        from this card.
        """
        visibility = self.get_card_visibility()
        return (
            visibility is not None and visibility.get_seat(context.viewer_id) != context.viewer_seat
        )

    def save_progress(self) -> Transition:
        return self.with_effects(TurnProgress(self.match.get_presenter_fields()))

    def hand_card_to(self, participant: Participant, context: Context) -> Self:
        """Return this screen with `participant` as the presenter of a card that has been shown."""
        return self

    def _take_over(self, context: Context) -> TransitionLike:
        participant = context.participants.find_by_id(context.viewer_id)
        assert participant
        match = replace(self.match, presenter_override=participant.number, lender_id=None)
        screen = replace(self, match=match).hand_card_to(participant, context)
        notification = _("{name} takes over as presenter").format(name=participant.name)
        return screen.save_progress().with_effects(Cue.PEEK, Notify(notification))

    def _lend_phone(self, context: Context) -> TransitionLike:
        participant = context.participants.find_by_id(context.viewer_id)
        assert participant
        screen = replace(self, match=replace(self.match, lender_id=participant.id))
        notification = _("{name} lends a phone").format(name=participant.name)
        return screen.save_progress().with_effects(Cue.PEEK, Notify(notification))
