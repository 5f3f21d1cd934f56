"""Track who was seated when the card was first shown, and who has seen it on a phone."""

from typing import Any, NamedTuple

from firmware_host.api import Context
from firmware_host.rules.activity import Team


class CardVisibility(NamedTuple):
    """People by id. A person who is seated later cannot see this card without approval."""

    presenter_id: str | None = None  # None: the presenter is not in the people list
    seats: tuple[tuple[str, Team], ...] = ()
    seen_by: tuple[str, ...] = ()

    @classmethod
    def from_first_peek(cls, team: Team, presenter_number: int, context: Context) -> CardVisibility:
        participant = context.participants.find_occupant(team, presenter_number)
        return cls.from_current_seats(participant.id if participant else None, context)

    @classmethod
    def from_current_seats(cls, presenter_id: str | None, context: Context) -> CardVisibility:
        seats = tuple(
            (participant.id, participant.seat)
            for participant in context.participants
            if participant.seat is not None
        )
        return cls(presenter_id, seats, (presenter_id,) if presenter_id else ())

    @classmethod
    def from_progress(cls, stored: Any) -> CardVisibility:
        match stored:
            case [str() | None as presenter_id, [*seats], [*seen_by]]:
                return cls(
                    presenter_id,
                    tuple((person_id, seat) for person_id, seat in seats),
                    tuple(seen_by),
                )
        return cls()

    def get_seat(self, person_id: str | None) -> Team | None:
        return next((seat for seated_id, seat in self.seats if seated_id == person_id), None)

    def with_viewer(self, person_id: str | None, seat: Team) -> CardVisibility:
        if person_id is None or person_id in self.seen_by:
            return self
        seats = (
            self.seats if self.get_seat(person_id) is not None else (*self.seats, (person_id, seat))
        )
        return self._replace(seats=seats, seen_by=(*self.seen_by, person_id))
