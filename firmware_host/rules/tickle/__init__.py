"""The Great Tickling Contest: four figures a side chase each other over a hex map for feathers."""

from firmware_host.rules.tickle.bot import bot_move
from firmware_host.rules.tickle.game import Ending, Figure, Game, Outcome, Phase, new_game
from firmware_host.rules.tickle.hexes import HEXES, SIZE, Hex
from firmware_host.rules.tickle.moves import (
    Binned,
    Choose,
    Cornered,
    Event,
    Face,
    FoundEgg,
    Gait,
    Go,
    Move,
    Moved,
    Rest,
    Rested,
    Rolled,
    Spin,
    Spun,
    Tickle,
    Wedge,
)
from firmware_host.rules.tickle.record import apply_line, from_header, from_line, summary, to_line
from firmware_host.rules.tickle.setup import COUNTERS, Scenery, Setup, Start
from firmware_host.rules.tickle.turns import can_undo, play
from firmware_host.rules.tickle.validation import legal_moves
from firmware_host.rules.tickle.views import View, view

__all__ = [
    "COUNTERS",
    "HEXES",
    "SIZE",
    "Binned",
    "Choose",
    "Cornered",
    "Ending",
    "Event",
    "Face",
    "Figure",
    "FoundEgg",
    "Gait",
    "Game",
    "Go",
    "Hex",
    "Move",
    "Moved",
    "Outcome",
    "Phase",
    "Rest",
    "Rested",
    "Rolled",
    "Scenery",
    "Setup",
    "Spin",
    "Spun",
    "Start",
    "Tickle",
    "View",
    "Wedge",
    "apply_line",
    "bot_move",
    "can_undo",
    "from_header",
    "from_line",
    "legal_moves",
    "new_game",
    "play",
    "summary",
    "to_line",
    "view",
]
