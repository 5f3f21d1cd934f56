"""Assigns a person to a team or seat, as far as the game allows. Runs on the daemon thread."""

from firmware_host.engine.approval_request import ApprovalQuestion, ApprovalScope
from firmware_host.engine.approvals import require_approval
from firmware_host.engine.context import Context
from firmware_host.engine.game_pages import SeatChange, Seating
from firmware_host.engine.match import MatchScreen
from firmware_host.engine.pages.engine_pages import EnginePages
from firmware_host.engine.party.opt_ins import AdultOptInsChanged
from firmware_host.engine.party.participants import ParticipantsChanged
from firmware_host.engine.party.people import PeopleChanged, Person
from firmware_host.engine.remote_moves import apply_beneath_prompt
from firmware_host.engine.screen import ActionRejectedError, Effect, Screen, Transition
from firmware_host.engine.screens.home import ResumeScreen
from firmware_host.engine.screens.phones import show_notification
from firmware_host.locales import _


def assign_team(pages: EnginePages, person: Person, team: int | None) -> Transition:
    """Assign `person` to the lobby `team`, which persists across games."""
    people = pages.context.party.people
    if team is not None and team not in range(len(pages.team_names)):
        raise ActionRejectedError(_("There is no such seat."))
    person = person._replace(team=team)
    if person == people.find_by_id(person.id):
        return Transition(pages.screen)
    notification = _format_seat_notification(
        person, None if team is None else pages.team_names[team]
    )
    people_changed = PeopleChanged(people.with_person(person))
    return show_notification(pages.screen, notification).with_effects(
        people_changed, *_update_saved_game_seat(pages, person)
    )


def _update_saved_game_seat(pages: EnginePages, person: Person) -> tuple[Effect, ...]:
    """Return the effects that update `person` in the saved game.

    After a power cut the lobby represents a saved team game, so the seat follows the team.
    """
    saved_pages, context = pages.saved_game_pages, pages.context
    if not (
        saved_pages
        and saved_pages.seating is Seating.SHARED
        and saved_pages.is_game_visible_to(person)
    ):
        return ()
    previous, seat = (
        context.party.people.find_by_id(person.id),
        context.participants.get_seat(person.id),
    )
    if previous is None or previous.team != person.team:
        is_in_game = person.team in range(
            len(saved_pages.seat_names)
        ) and not saved_pages.is_seat_closed(person.team)
        requested_seat = person.team if is_in_game else None
        if saved_pages.check_seat_change(person, requested_seat) is SeatChange.ALLOWED:
            seat = requested_seat
        # Otherwise a new game is being set up.
        elif isinstance(pages.screen.base_screen, ResumeScreen):
            raise ActionRejectedError(_("Seats cannot be changed just now."))
    return (ParticipantsChanged(context.participants.with_seat(person, seat)),)


def assign_seat(pages: EnginePages, person: Person, seat: int | None) -> Transition:
    """Assign `person` to `seat` in the current game.

    Raises `ApprovalRequiredError` if taking the seat requires approval.
    """
    context, participants = pages.context, pages.context.participants
    if seat is not None and seat != participants.get_seat(person.id):
        _require_open_seat(pages, seat)
    is_seat_change = seat != participants.get_seat(person.id)
    notification = _format_seat_notification(
        person, None if seat is None else pages.seat_names[seat]
    )
    if is_seat_change:
        change = pages.check_seat_change(person, seat)
        if change is SeatChange.DENIED:
            raise ActionRejectedError(_("Seats cannot be changed just now."))
        if seat is not None:
            owners = participants.get_occupants(seat) if pages.seating is Seating.ONE_PHONE else []
            if owners or change is SeatChange.NEEDS_APPROVAL:
                question = _("May I take over {seat}?").format(seat=pages.seat_names[seat])
                owner_id = owners[0].id if owners else None
                require_approval(
                    ApprovalQuestion(question, ApprovalScope.GAME, owner_id, person.name), context
                )
            for owner in owners:
                participants = participants.with_seat(owner, None)
                notification = _("{name} takes over {seat}").format(
                    name=person.name, seat=pages.seat_names[seat]
                )
    if pages.seating is Seating.SHARED and not (pages.is_adult and seat is None):
        person = person._replace(team=seat)
    if not is_seat_change and person == context.party.people.find_by_id(person.id):
        return Transition(pages.screen)

    effects: list[Effect] = [
        PeopleChanged(context.party.people.with_person(person)),
        ParticipantsChanged(participants.with_seat(person, seat)),
    ]
    if pages.is_adult:  # a person who leaves a seat may keep watching
        seated_ids = (
            participant.id for participant in context.participants if participant.seat is not None
        )
        effects.append(
            AdultOptInsChanged(
                tuple(dict.fromkeys((*context.party.adult_opt_ins, *seated_ids, person.id)))
            )
        )
    transition = leave_seat(pages.screen, person.id, context) if seat is None else None
    return (transition or show_notification(pages.screen, notification)).with_effects(*effects)


def leave_seat(screen: Screen, person_id: str, context: Context) -> Transition | None:
    """Return the move that the game plays when `person_id` gives up their seat, if it has one."""
    base_screen, seat = screen.base_screen, context.participants.get_seat(person_id)
    if seat is None or not isinstance(base_screen, MatchScreen):
        return None
    transition = base_screen.match.flow.on_leave_seat(base_screen, seat, context)
    return None if transition is None else apply_beneath_prompt(screen, transition, context)


def _require_open_seat(pages: EnginePages, seat: int) -> None:
    if seat not in range(len(pages.seat_names)):
        raise ActionRejectedError(_("There is no such seat."))
    if pages.is_seat_closed(seat):
        raise ActionRejectedError(
            _("{team} is not in this game.").format(team=pages.seat_names[seat])
        )


def _format_seat_notification(person: Person, seat: str | None) -> str:
    notification = _("{name} watches") if seat is None else _("{name} joins {seat}")
    return notification.format(name=person.name, seat=seat)
