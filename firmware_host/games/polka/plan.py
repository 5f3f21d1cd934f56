"""Resolves the people and the setup's options into the plan of a game of Red Polka Dots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from firmware_host.api import Context, GamePlan, PlanIssue, _
from firmware_host.api.party import (
    Person,
    assign_seats,
    check_adult_lock,
    check_undecided_adults,
    get_signed_up_players,
    with_participants,
)
from firmware_host.games.polka.labels import Labels
from firmware_host.rules.polka import LADDER, Colour

SIDES = tuple(Colour)


@dataclass(frozen=True)
class PolkaOptions:
    """The values selected in the setup. They are never stored, because the game leaves no trace."""

    user_labels: Labels  # parsed from the user's label file
    colours: tuple[Colour, ...] = tuple(Colour)
    any_partner: bool = False
    rung_count: int = len(LADDER)
    use_neutral_labels: bool = False

    @property
    def labels(self) -> Labels:
        return Labels() if self.use_neutral_labels else self.user_labels


def plan_game(options: PolkaOptions, context: Context) -> GamePlan:
    colours, people = zip(*get_seat_assignments(options, context), strict=True)
    header = {
        "game": "polka",
        "players": len(colours),
        "colours": [colour.value for colour in colours],
        "any_partner": options.any_partner,
        "ladder": list(LADDER[: options.rung_count]),
        "labels": bool(options.labels.texts),
    }
    participants = assign_seats((person, seat) for seat, person in enumerate(people) if person)
    issues = (
        *check_adult_lock(context),
        *check_undecided_adults(context),
        *(() if options.any_partner else _check_colours(colours)),
    )
    return GamePlan(with_participants(header, participants), issues)


def get_seat_assignments(
    options: PolkaOptions, context: Context
) -> list[tuple[Colour, Person | None]]:
    """Return each seat's colour and person.

    People who opted in get the colour that they selected. Other seats keep `options.colours`.
    """
    seats: list[tuple[Colour, Person | None]] = [(colour, None) for colour in options.colours]
    unseated = []
    for person, side in get_signed_up_players(context):
        if (SIDES[side], None) in seats:
            seats[seats.index((SIDES[side], None))] = SIDES[side], person
        else:
            unseated.append((SIDES[side], person))
    for seat in unseated:
        index = next(
            (index for index, (_colour, person) in enumerate(seats) if person is None), len(seats)
        )
        seats[index : index + 1] = [seat]
    return seats


def _check_colours(colours: Sequence[Colour]) -> Iterator[PlanIssue]:
    pink_count, blue_count = colours.count(Colour.PINK), colours.count(Colour.BLUE)
    if not (pink_count and blue_count):
        yield PlanIssue(
            "one_colour",
            _("Only one colour"),
            _("Have both colours, or set Partners to anyone"),
            is_blocking=True,
        )
    elif pink_count != blue_count:
        yield PlanIssue(
            "uneven_colours",
            _("Favours pink: see Partners")
            if pink_count < blue_count
            else _("Favours blue: see Partners"),
            _("The rarer colour is a partner more often."),
        )
