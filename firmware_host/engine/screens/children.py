"""List screen for marking people as children or enabling picture cards for them."""

from dataclasses import dataclass
from functools import partial
from itertools import count

from firmware_host.engine.children import mark_child_left, set_child_flags
from firmware_host.engine.choices import (
    ChoiceScreen,
    ConfirmScreen,
    ListScreen,
    NumberPickerScreen,
    navigate_to,
)
from firmware_host.engine.context import Context
from firmware_host.engine.match import MatchScreen
from firmware_host.engine.party.names import find_person_by_name
from firmware_host.engine.party.participants import ParticipantsChanged
from firmware_host.engine.party.people import (
    BOARD_ADDED_ID_PREFIX,
    CHILD_AGES,
    PeopleChanged,
    Person,
)
from firmware_host.engine.screen import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    Notify,
    Overlay,
    Transition,
    TransitionLike,
)
from firmware_host.engine.views import Heading, Message
from firmware_host.locales import _, pgettext

MAX_CHILDREN = 12  # limit for children added on the board


@dataclass(frozen=True)
class ChildrenScreen(ListScreen, Overlay):
    """Red cycles a person's card setting: words, child, pictures, words.

    On a child who was added here or has left, it opens a list of actions instead.
    """

    teams: tuple[int, ...]

    def build_item(self, context: Context) -> Action:
        """Return the row that opens this screen."""
        child_count = len(context.party.people.children)
        return Action(
            "children",
            _("Children"),
            navigate_to(self),
            str(child_count or ""),
            allowed=BOARD_AND_HOST,
        )

    def seat_child(self, child: Person, team: int, context: Context) -> Transition:
        """Seat `child` in the running game. Override this if the team's size must change."""
        return self.with_effects(ParticipantsChanged(context.participants.with_seat(child, team)))

    def get_heading(self, context: Context) -> Heading:
        return Heading(_("Children"), _("Pictures"))

    def get_actions(self, context: Context) -> list[Action]:
        items = [Action("done", _("Done"), self.on_back_press, allowed=BOARD_AND_HOST)]
        for team in self.teams:
            label = _("Add a child: {team}").format(team=context.get_team_name(team))
            items.append(
                Action(
                    f"add_child:{team}",
                    label,
                    partial(self._add_child, team),
                    allowed=BOARD_AND_HOST,
                )
            )
        for person in context.party.people.members:
            # Translators: what a person's cards are like; a child also gets pictures.
            card_setting = (
                _("child") if person.child else _("pictures") if person.pictures else _("words")
            )
            items.append(
                Action(
                    f"person:{person.id}",
                    person.name,
                    partial(self._cycle_card_setting, person),
                    pgettext("a child", "has left") if person.has_left else card_setting,
                    allowed=BOARD_AND_HOST,
                )
            )
        return [*items, *map(self._build_age_item, context.party.people.children)]

    def _build_age_item(self, child: Person) -> Action:
        def save_age(age: int, context: Context) -> TransitionLike:
            people = context.party.people
            if (person := people.find_by_id(child.id)) is None:
                return self
            return self.with_effects(PeopleChanged(people.with_person(person._replace(age=age))))

        picker = NumberPickerScreen(
            self, child.name, _("How old?"), CHILD_AGES, child.age, save_age, allowed=BOARD_AND_HOST
        )
        label = _("Age: {name}").format(name=child.name)
        return Action(
            f"age:{child.id}", label, navigate_to(picker), str(child.age), allowed=BOARD_AND_HOST
        )

    def _cycle_card_setting(self, person: Person, context: Context) -> TransitionLike:
        if person.is_board_added or person.has_left:
            return ChoiceScreen(self, person.name, self._build_child_actions(person, context))
        is_child = not (person.child or person.pictures)
        return set_child_flags(self, person, context, child=is_child, pictures=person.child)

    def _build_child_actions(self, child: Person, context: Context) -> list[Action]:
        """The first action changes nothing, so that repeated red presses are harmless."""

        def remove_child(context: Context) -> TransitionLike:
            return self.with_effects(
                PeopleChanged(context.party.people.without_members([child.id]))
            )

        def mark_left(context: Context) -> TransitionLike:
            current_child = context.party.people.find_by_id(child.id)
            return mark_child_left(self, current_child, context) if current_child else self

        def rejoin_team(team: int, context: Context) -> TransitionLike:
            current_child = context.party.people.find_by_id(child.id)
            return self._join_team(current_child, team, context) if current_child else self

        build_action = partial(Action, allowed=BOARD_AND_HOST)
        actions = [build_action("done", _("Done"), navigate_to(self))]
        for team in self.teams if child.has_left else ():
            label = _("Is back: {team}").format(team=context.get_team_name(team))
            actions.append(build_action(f"rejoin:{team}", label, partial(rejoin_team, team)))
        if not child.has_left:
            actions.append(build_action("mark_left", pgettext("a child", "Has left"), mark_left))
        label, message = (
            pgettext("a child", "Remove"),
            Message(child.name, _("Remove from the party?")),
        )
        confirm_screen = ConfirmScreen(self, label, message, remove_child, allowed=BOARD_AND_HOST)
        return [*actions, build_action("remove", label, navigate_to(confirm_screen))]

    def _add_child(self, team: int, context: Context) -> TransitionLike:
        """Add a child who is not in the people list, as when no phones are used."""
        people = context.party.people
        if sum(person.is_board_added for person in people.members) >= MAX_CHILDREN:
            raise ActionRejectedError(_("Every seat is taken."))
        name_template = _("Child {number}")
        candidates = (
            Person(f"{BOARD_ADDED_ID_PREFIX}{number}", name_template.format(number=number)[:], team)
            for number in count(1)
        )
        child = next(
            person
            for person in candidates
            if not (people.find_by_id(person.id) or find_person_by_name(people, person.name))
        )
        return self._join_team(child, team, context)

    def _join_team(self, child: Person, team: int, context: Context) -> TransitionLike:
        child = child._replace(team=team)
        notification = _("{name} joins {seat}").format(
            name=child.name, seat=context.get_team_name(team)
        )
        is_playing = isinstance(self.base_screen, MatchScreen) and context.result is None
        screen, effects = self.seat_child(child, team, context) if is_playing else Transition(self)
        return set_child_flags(screen, child, context, child=True).with_effects(
            *effects, Notify(notification)
        )
