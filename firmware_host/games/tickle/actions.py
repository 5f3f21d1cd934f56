"""The moves of the Tickling Contest as actions for a phone."""

from collections.abc import Iterator
from functools import partial

from firmware_host.api import Action, Actor, _, get_move_id
from firmware_host.games.tickle import texts
from firmware_host.games.tickle.match import (
    TickleMatch,
    get_destination,
    get_manual_throws,
    get_selectable_moves,
)
from firmware_host.rules import tickle
from firmware_host.rules.tickle import Tickle


def iter_move_actions(match: TickleMatch) -> Iterator[Action]:
    for move in get_selectable_moves(match.game):
        variants: list[tickle.Move] = [*get_manual_throws(match.game, move)] or [move]
        yield from (_build_move_action(match, variant) for variant in variants)


def _build_move_action(match: TickleMatch, move: tickle.Move) -> Action:
    game, line = match.game, tickle.to_line(move)

    def build_action(label: str, picture: int | str | None, *, on_map: bool = True) -> Action:
        """`picture` is a figure's number or an icon; with None, only the hex can be tapped."""
        hex_name = str(get_destination(game, move)) if on_map else None
        return Action(
            get_move_id(line),
            label,
            partial(match.play_move, line),
            allowed=Actor.PHONE,
            details={"picture": picture, "at": hex_name},
        )

    match move:
        case tickle.Choose():
            return build_action(texts.format_figure(game, move.figure), move.figure)
        case tickle.Go():
            return build_action(_("Go to {hex}").format(hex=move.to), None)
        case Tickle(result=None):
            label = _("Tickle {animal}!").format(animal=texts.format_figure(game, move.target))
            return build_action(label, "feather")
        case Tickle(result=face) if face:
            label = f"{texts.format_figure(game, move.target)}: {_(texts.RESULT_LABELS[face])}"
            return build_action(label, face.value, on_map=False)
        case tickle.Spin(result=wedge) if wedge:
            return build_action(_(texts.RESULT_LABELS[wedge]), wedge.value, on_map=False)
        case tickle.Rest():
            # Translators: a button: stay put this turn.
            return build_action(_("Rest"), "rest", on_map=False)
    return build_action(_("Spin!"), "wheel")
