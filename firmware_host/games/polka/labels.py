"""User-defined replacements for the game's neutral labels. They are never journalled."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field

from firmware_host.api import Context, InputError, _, parse_labels
from firmware_host.api.party import MAX_NAME_LENGTH
from firmware_host.rules.polka import LADDER, SYMBOLS, Card
from firmware_host.rules.polka.cards import FINALES
from firmware_host.rules.polka.game import MAX_PLAYERS, MAX_STAGE

log = logging.getLogger(__name__)

LABEL_SCHEMA = {
    "players": {str(number + 1): MAX_NAME_LENGTH for number in range(MAX_PLAYERS)},
    "symbols": dict.fromkeys(SYMBOLS, 20),
    "stages": {str(stage): 32 for stage in range(MAX_STAGE + 1)},
    "rungs": {str(rung + 1): 32 for rung in range(len(LADDER))},
    "finales": {str(card.finale): 32 for card in FINALES},
}
"""The label file's sections and keys, with the maximum length that fits on the OLED."""


@dataclass(frozen=True)
class Labels:
    texts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    error: InputError | None = None

    def get_custom_label(self, section: str, key: object) -> str:
        return self.texts.get(section, {}).get(str(key), "")

    def get_player_label(self, player: int) -> str:
        number = player + 1
        custom_label = self.get_custom_label("players", number)
        return custom_label or _("Player {number}").format(number=number)

    def get_card_label(self, card: Card) -> str:
        symbol_label = self.get_custom_label("symbols", card.symbol)
        return symbol_label or self.get_custom_label("finales", card.finale)


def load_user_labels(context: Context) -> Labels:
    """Parse the user's label file. If it is invalid, return neutral labels with `error` set."""
    if "polka" not in context.library.labels:
        return Labels()
    path, content = context.library.labels["polka"]
    try:
        if isinstance(content, InputError):
            raise content
        return Labels(parse_labels(content, path, LABEL_SCHEMA))
    except InputError as error:
        log.warning("%s", error)  # log the full message, which the OLED may truncate
        return Labels(error=error)
