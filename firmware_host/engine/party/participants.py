"""The people who have a seat in one game. They are stored in its header."""

from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple

from firmware_host.engine.party.people import People, Person
from firmware_host.rules.referee import Line


class Participant(NamedTuple):
    """A person's seat in one game. The field names are stored in the game's header."""

    id: str  # the Person.id
    name: str  # duplicated here, because the record outlives the people list
    seat: int | None  # None after leaving the seat
    number: int = 0  # index within the seat; stable when others leave
    # Every seat occupied so far, whose secrets they have seen.
    held: tuple[int, ...] = ()


class Participants(tuple[Participant, ...]):
    """Everyone who has occupied a seat in a game."""

    __slots__ = ()

    def find_by_id(self, person_id: str | None) -> Participant | None:
        return next((participant for participant in self if participant.id == person_id), None)

    def get_seat(self, person_id: str | None) -> int | None:
        participant = self.find_by_id(person_id)
        return participant.seat if participant else None

    def get_occupants(self, seat: int) -> list[Participant]:
        return sorted(
            (participant for participant in self if participant.seat == seat),
            key=lambda participant: participant.number,
        )

    def find_occupant(self, seat: int, number: int) -> Participant | None:
        occupants = self.get_occupants(seat)
        return next((occupant for occupant in occupants if occupant.number == number), None)

    def with_seat(self, person: Person | Participant, seat: int | None) -> Participants:
        participant = self.find_by_id(person.id) or Participant(person.id, person.name, None)
        if seat is not None and seat != participant.seat:
            number = next(number for number in count() if not self.find_occupant(seat, number))
            participant = participant._replace(
                number=number, held=tuple(sorted({*participant.held, seat}))
            )
        elif seat is None and not participant.held:
            return self
        participant = participant._replace(name=person.name, seat=seat)
        return Participants({entry.id: entry for entry in (*self, participant)}.values())

    def sync_with_people(self, people: People) -> Participants:
        """Return a copy with current names, unseating anyone who is no longer in `people`."""
        names = {person.id: person.name for person in people.members}
        return Participants(
            entry._replace(name=names[entry.id]) if entry.id in names else entry._replace(seat=None)
            for entry in self
        )

    def get_all_time_occupants(self, seat: int) -> list[Participant]:
        return [participant for participant in self if seat in participant.held]

    def without_former_occupants(self, seat: int) -> Participants:
        """Return a copy with `seat` removed from the `held` history of those who have left it."""
        return Participants(
            entry._replace(
                held=tuple(
                    held_seat
                    for held_seat in entry.held
                    if held_seat != seat or held_seat == entry.seat
                )
            )
            for entry in self
        )

    def reset_history(self) -> Participants:
        """Return the same seating without its history, for a new game."""
        return assign_seats(
            (participant, participant.seat)
            for participant in sorted(self, key=lambda entry: entry.number)
        )

    def to_header(self) -> dict[str, Any]:
        return {
            "people": [
                {**participant._asdict(), "held": list(participant.held)} for participant in self
            ]
        }

    @classmethod
    def from_header(cls, header: Line) -> Participants:
        """Parse `header["people"]`. Records are untrusted, so malformed entries are skipped."""
        entries = header.get("people")
        return cls(
            filter(None, map(_parse_participant, entries if isinstance(entries, list) else ()))
        )


def assign_seats(seats: Iterable[tuple[Person | Participant, int | None]]) -> Participants:
    participants = Participants()
    for person, seat in seats:
        participants = participants.with_seat(person, seat)
    return participants


def with_participants(header: Line, participants: Participants) -> Line:
    other_keys = {key: value for key, value in header.items() if key != "people"}
    return other_keys | participants.to_header() if participants else other_keys


class ParticipantsChanged(NamedTuple):
    """Also updates the record, unless the game has been decided."""

    participants: Participants


def _parse_participant(value: object) -> Participant | None:
    match value:
        case {"name": str(name), "seat": int() | None as seat, **rest}:
            person_id, number, held = rest.get("id"), rest.get("number"), rest.get("held")
            return Participant(
                person_id if isinstance(person_id, str) else name,
                name,
                seat,
                number if isinstance(number, int) else 0,
                tuple(held_seat for held_seat in held if isinstance(held_seat, int))
                if isinstance(held, list)
                else (),
            )
    return None
