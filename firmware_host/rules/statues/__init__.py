"""Lost Statues: shed your hand by matching each Greek statue with its missing piece."""

from firmware_host.rules.statues.bot import bot_move
from firmware_host.rules.statues.cards import Card, Deck, Kind
from firmware_host.rules.statues.game import Ending, Game, Outcome, Setup, new_game
from firmware_host.rules.statues.moves import (
    SHOUTS,
    Draw,
    Drew,
    Event,
    ForgotShout,
    Move,
    Pass,
    Passed,
    Play,
    Played,
    Reshuffled,
    Sipped,
)
from firmware_host.rules.statues.record import apply_line, from_header, from_line, summary, to_line
from firmware_host.rules.statues.turns import can_undo, legal_moves, play
from firmware_host.rules.statues.views import View, view

__all__ = [
    "SHOUTS",
    "Card",
    "Deck",
    "Draw",
    "Drew",
    "Ending",
    "Event",
    "ForgotShout",
    "Game",
    "Kind",
    "Move",
    "Outcome",
    "Pass",
    "Passed",
    "Play",
    "Played",
    "Reshuffled",
    "Setup",
    "Sipped",
    "View",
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
