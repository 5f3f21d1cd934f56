"""Flags people who draw from the picture deck: children, and guests with no deck in their language.

The adult lock cannot be opened while a child is present.
"""

from firmware_host.engine.context import Context
from firmware_host.engine.party.participants import ParticipantsChanged
from firmware_host.engine.party.people import PeopleChanged, Person
from firmware_host.engine.party.state import BrowsersRemoved
from firmware_host.engine.screen import ActionRejectedError, Screen, Transition
from firmware_host.locales import _


def set_child_flags(
    screen: Screen, person: Person, context: Context, *, child: bool, pictures: bool = False
) -> Transition:
    """Update or add `person`. If that locks the board, close any open adult setup screen."""
    if child and context.unlocked:
        if context.game and context.game.adult:
            raise ActionRejectedError(_("End the game first"))
        screen = screen.base_screen
    person = person._replace(child=child, pictures=pictures, has_left=False)
    return screen.with_effects(PeopleChanged(context.party.people.with_person(person)))


def mark_child_left(screen: Screen, child: Person, context: Context) -> Transition:
    """Keep `child` and their wins, but unseat them and revoke their phone's admission."""
    absent_child = child._replace(child=True, pictures=False, has_left=True, team=None, phone=None)
    return screen.with_effects(
        PeopleChanged(context.party.people.with_person(absent_child)),
        ParticipantsChanged(context.participants.with_seat(child, None)),
        BrowsersRemoved((child.phone,) if child.phone else ()),
    )


def require_no_child(context: Context) -> None:
    if children := context.party.people.children:
        raise ActionRejectedError(
            _("Not while {name} is marked as a child").format(name=children[0].name)
        )
