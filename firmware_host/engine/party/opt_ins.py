"""Opt-ins to an adult game. Each holds for one game only.

During a setup they are `AccessState.sign_ups`. When that game starts they become
`PartyState.adult_opt_ins`, which the start of any later game replaces.

An opt-in is keyed by `Person.id`, or by the cookie hash of a host who has entered no name.
"""

from collections.abc import Mapping
from typing import NamedTuple


class SignUps(NamedTuple):
    """The opt-ins to the game that is being set up. Like the setup, they are not stored."""

    game_name: str | None = None
    sides: Mapping[str, int | None] = frozendict()  # in opt-in order; None for a spectator


class SignUpsChanged(NamedTuple):
    sign_ups: SignUps


class AdultOptInsChanged(NamedTuple):
    adult_opt_ins: tuple[str, ...]
