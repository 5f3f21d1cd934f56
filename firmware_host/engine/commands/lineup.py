"""The host's commands that change the people and their teams."""

import random
from typing import Annotated
lazy import secrets

import msgspec

from firmware_host.engine.access import is_game_in_progress
from firmware_host.engine.children import mark_child_left, set_child_flags
from firmware_host.engine.commands.base import Command
from firmware_host.engine.commands.phone import NameTakenError, generate_id
from firmware_host.engine.commands.seating import assign_seat, assign_team
from firmware_host.engine.engine import Engine
from firmware_host.engine.game_pages import Seating
from firmware_host.engine.name_validation import validate_name
from firmware_host.engine.pages.engine_pages import EnginePages
from firmware_host.engine.pages.host import MIN_TEAM_COUNT, CardType
from firmware_host.engine.party.names import find_person_by_name
from firmware_host.engine.party.people import CHILD_AGES, PeopleChanged, Person
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.engine.screens.phones import show_notification
from firmware_host.engine.sender import Sender
from firmware_host.engine.settings import MAX_TEAM_COUNT, BoardSettings
from firmware_host.locales import _

MAX_PEOPLE_WITHOUT_PHONE = 100

type TeamIndex = Annotated[int, msgspec.Meta(ge=0, lt=MAX_TEAM_COUNT)]


class AddPerson(Command, tag="add_person", frozen=True):
    name: str
    team: TeamIndex | None

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        people, name = engine.context.party.people, validate_name(self.name)
        if duplicate := find_person_by_name(people, name):
            raise NameTakenError(duplicate.name)
        if sum(person.phone is None for person in people.members) >= MAX_PEOPLE_WITHOUT_PHONE:
            raise ActionRejectedError(
                _("At most {most} people can be typed in.").format(most=MAX_PEOPLE_WITHOUT_PHONE)
            )
        return _move_person(engine, Person(generate_id(), name), self.team)


class MovePerson(Command, tag="move_person", frozen=True):
    id: str
    team: TeamIndex | None

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        person = engine.context.party.people.find_by_id(self.id)
        if person is None:
            raise ActionRejectedError(_("That guest has left already."))
        return _move_person(engine, person, self.team)


class SetCardType(Command, tag="set_card_type", frozen=True):
    id: str
    card_type: CardType

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        person = engine.context.party.people.find_by_id(self.id)
        if person is None:
            raise ActionRejectedError(_("That guest has left already."))
        if self.card_type == "left":
            return engine.apply_remote_transition(
                mark_child_left(engine.screen, person, engine.context)
            )
        is_child, uses_pictures = self.card_type == "child", self.card_type == "pictures"
        transition = set_child_flags(
            engine.screen, person, engine.context, child=is_child, pictures=uses_pictures
        )
        return engine.apply_remote_transition(transition)


class SetChildAge(Command, tag="set_child_age", frozen=True):
    id: str
    age: Annotated[int, msgspec.Meta(ge=CHILD_AGES[0], le=CHILD_AGES[-1])]

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        people = engine.context.party.people
        person = people.find_by_id(self.id)
        if person is None:
            raise ActionRejectedError(_("That guest has left already."))
        change = PeopleChanged(people.with_person(person._replace(age=self.age)))
        return engine.apply_transition(engine.screen.with_effects(change))


class ShuffleTeams(Command, tag="shuffle_teams", frozen=True):
    """Reassign teams at random. Spectators are unaffected.

    Team sizes differ by at most one, and so do the phone counts of the teams.
    """

    team_count: Annotated[int, msgspec.Meta(ge=MIN_TEAM_COUNT, le=MAX_TEAM_COUNT)]
    seed: int = msgspec.field(default_factory=lambda: secrets.randbits(32))

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        if is_game_in_progress(engine):
            raise ActionRejectedError(_("A game is on the table. Shuffle when it is over."))
        players = [
            person for person in engine.context.party.people.members if person.team is not None
        ]
        if len(players) < self.team_count:
            raise ActionRejectedError(
                _("{teams} teams need at least {teams} people.").format(teams=self.team_count)
            )
        random.Random(self.seed).shuffle(players)
        for index, person in enumerate(sorted(players, key=lambda person: person.phone is None)):
            engine = _move_person(engine, person, index % self.team_count)
        return engine.apply_transition(
            show_notification(engine.screen, _("The teams are shuffled")).with_effects(
                BoardSettings.build_change("teams", self.team_count)
            )
        )


def _move_person(engine: Engine, person: Person, team: int | None) -> Engine:
    """Move `person` to `team`, and to its seat in a team game.

    The host cannot seat a person in an adult game without that person's opt-in.
    """
    pages = EnginePages(engine)
    if pages.seating is Seating.SHARED and pages.is_game_visible_to(person):
        seat = team if team in range(len(pages.seat_names)) else None
        if seat is None and team is not None and is_game_in_progress(engine):
            raise ActionRejectedError(
                _("{team} is not in this game.").format(team=pages.team_names[team])
            )
        engine = engine.apply_remote_transition(assign_seat(pages, person, seat))
    return engine.apply_remote_transition(assign_team(EnginePages(engine), person, team))
