"""Opt-in during an adult game's setup, from each adult's phone or on the board."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from firmware_host.engine.choices import ListScreen, navigate_to
from firmware_host.engine.context import Context
from firmware_host.engine.game_plan import PlanIssue
from firmware_host.engine.party.opt_ins import SignUpsChanged
from firmware_host.engine.party.people import Person
from firmware_host.engine.screen import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    Overlay,
    Screen,
    TransitionLike,
)
from firmware_host.engine.views import Heading
from firmware_host.locales import _


@dataclass(frozen=True)
class Side:
    name: str
    badge: int | None = None  # the team whose colour and shape it uses


class SignUpScreen(Screen):
    """A setup screen that people opt in to."""

    max_players: int | None = None

    def get_sides(self, context: Context) -> list[Side]:
        """Return the selectable sides. Empty if the game as configured needs no opt-in."""
        return [Side(_("I play"))]

    def sign_up(self, opt_in_id: str, side: int | None, context: Context) -> SignUpsChanged:
        """Opt `opt_in_id` in on `side`, or as a spectator if `side` is None."""
        if side is not None and self._is_full_without(opt_in_id, context):
            raise ActionRejectedError(_("Every seat is taken."))
        sign_ups = context.access.sign_ups
        return SignUpsChanged(sign_ups._replace(sides={**sign_ups.sides, opt_in_id: side}))

    def select_default_side(self, person_id: str, context: Context) -> int | None:
        """Return the person's side or else the smallest one, or None if every seat is taken."""
        if (side := context.access.sign_ups.sides.get(person_id)) is not None:
            return side
        if self._is_full_without(person_id, context):
            return None
        taken_sides = [side for _person, side in get_signed_up_players(context)]
        return min(range(len(self.get_sides(context))), key=taken_sides.count)

    def _is_full_without(self, person_id: str, context: Context) -> bool:
        players = get_signed_up_players(context)
        return sum(person.id != person_id for person, _side in players) == self.max_players

    def build_player_items(self, context: Context) -> list[Action]:
        """Return the "Who plays" item, or [] if there are no people or no sides."""
        if not (context.party.people.members and self.get_sides(context)):
            return []
        return [
            Action(
                "who_plays",
                _("Who plays"),
                navigate_to(PlayerSelectionScreen(self)),
                str(len(get_signed_up_players(context))),
                allowed=BOARD_AND_HOST,
            )
        ]


@dataclass(frozen=True)
class PlayerSelectionScreen(ListScreen, Overlay):
    """Red cycles the selected person through the sides and then opts them out."""

    parent_screen: SignUpScreen

    def get_heading(self, context: Context) -> Heading:
        return Heading(_("Who plays"), _("18+"))

    def get_actions(self, context: Context) -> list[Action]:
        sides = self.parent_screen.get_sides(context)

        def build_item(person: Person) -> Action:
            side = context.access.sign_ups.sides.get(person.id)
            next_side = 0 if side is None else side + 1
            side_label = _("no") if side is None else sides[side].name if sides[1:] else _("yes")
            callback = partial(
                self._select_side, person, next_side if next_side < len(sides) else None
            )
            return Action(
                f"person:{person.id}", person.name, callback, side_label, allowed=BOARD_AND_HOST
            )

        return [
            Action("done", _("Done"), self.on_back_press, allowed=BOARD_AND_HOST),
            *map(build_item, context.party.people.members if sides else ()),
        ]

    def _select_side(self, person: Person, side: int | None, context: Context) -> TransitionLike:
        if side is None:
            return self.with_effects(remove_sign_up(person.id, context))
        return self.with_effects(self.parent_screen.sign_up(person.id, side, context))


def get_signed_up_players(context: Context) -> list[tuple[Person, int]]:
    """Return (person, side) for each player, in opt-in order."""
    opt_ins = (
        (context.party.people.find_by_id(person_id), side)
        for person_id, side in context.access.sign_ups.sides.items()
    )
    return [(person, side) for person, side in opt_ins if person and side is not None]


def check_adult_lock(context: Context) -> Iterator[PlanIssue]:
    """Block the start if the menu has locked adult content during the setup."""
    if not context.unlocked:
        yield PlanIssue("locked", _("Adult content is locked"), "", is_blocking=True)


def check_undecided_adults(context: Context) -> Iterator[PlanIssue]:
    """Warn of each person who has opted in when every seat was taken, and so would only watch."""
    player_ids = {person.id for person, _side in get_signed_up_players(context)}
    for person in context.party.people.members:
        if person.id in context.access.sign_ups.sides and person.id not in player_ids:
            yield PlanIssue(
                f"undecided:{person.id}",
                _("{name} only watches").format(name=person.name),
                _("To play, pick on the phone or under Who plays."),
            )


def remove_sign_up(person_id: str, context: Context) -> SignUpsChanged:
    sides = {key: side for key, side in context.access.sign_ups.sides.items() if key != person_id}
    return SignUpsChanged(context.access.sign_ups._replace(sides=sides))


def find_open_sign_up(screen: Screen, context: Context) -> SignUpScreen | None:
    """Return the adult setup screen in the overlay stack of `screen`, or None."""
    while isinstance(screen, Overlay):
        if isinstance(screen, SignUpScreen):
            return screen if context.unlocked and screen.get_sides(context) else None
        screen = screen.parent_screen
    return None
