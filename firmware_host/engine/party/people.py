"""The people at the party."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

BOARD_ADDED_ID_PREFIX = "child/"  # of a Person.id
CHILD_AGES = range(5, 18)  # starts at the lowest `min_age` of the shipped cards


class GuestTerm(NamedTuple):
    """See `engine.party.guest_terms`."""

    id: str
    text: str
    adult: bool = False  # added while unlocked, so dealt only in adult games
    dealt: bool = False
    # Set by the game when the card is swapped: the turn, and the players who have seen it.
    swapped_turn_id: str = ""
    seen_by: tuple[str, ...] = ()


class Person(NamedTuple):
    """Stored as an array. A new field goes last and needs a default, so that old journals load."""

    id: str
    name: str
    team: int | None = None  # None for a spectator
    phone: str | None = None  # hash of the phone's cookie
    language: str | None = None  # None selects the board's language
    terms: tuple[GuestTerm, ...] = ()
    child: bool = False  # see `engine.children`
    # Picture cards without a child's extra time or the adult lock.
    pictures: bool = False
    has_left: bool = False  # a child who is away, and so has neither a team nor a phone
    extra_languages: tuple[str, ...] = ()  # in which they read cards, besides `language`
    age: int = CHILD_AGES[0]  # applies only to a child

    @property
    def is_board_added(self) -> bool:
        """Whether this is a child added with the dial, who has no custom name and no phone."""
        return self.id.startswith(BOARD_ADDED_ID_PREFIX) and self.phone is None


class People(msgspec.Struct, frozen=True):
    members: tuple[Person, ...] = ()  # in join order

    @property
    def children(self) -> list[Person]:
        """The children who are present."""
        return [person for person in self.members if person.child and not person.has_left]

    def find_by_id(self, person_id: str | None) -> Person | None:
        return next((person for person in self.members if person.id == person_id), None)

    def find_by_phone(self, phone: str) -> Person | None:
        return next((person for person in self.members if person.phone == phone), None)

    def get_team_members(self, team: int | None) -> list[Person]:
        return [person for person in self.members if person.team == team]

    def with_person(self, person: Person) -> People:
        """Return a copy with `person` added, replacing any member with the same id.

        A child who had left is present again as soon as they have a team or a phone.
        """
        if person.has_left and (person.team is not None or person.phone):
            person = person._replace(has_left=False)
        members = {member.id: member for member in (*self.members, person)}
        return People(tuple(members.values()))

    def without_members(self, ids: Iterable[str] = (), phones: Iterable[str] = ()) -> People:
        ids, phones = set(ids), set(phones)
        members = (
            person for person in self.members if person.id not in ids and person.phone not in phones
        )
        return People(tuple(members))


class PeopleChanged(NamedTuple):
    people: People
