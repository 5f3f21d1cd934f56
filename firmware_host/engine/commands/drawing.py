"""The command that stores a drawing with its game."""

from firmware_host.engine.commands.base import Command
from firmware_host.engine.engine import Engine
from firmware_host.engine.game_pages import DrawingKey
from firmware_host.engine.journal_entries import AttachmentSaved
from firmware_host.engine.match import MatchScreen
from firmware_host.engine.sender import Sender


class SaveDrawing(Command, frozen=True):
    key: DrawingKey
    content: bytes

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        base_screen = engine.screen.base_screen
        if not (
            isinstance(base_screen, MatchScreen) and base_screen.match.header == self.key.header
        ):
            return engine
        return engine.apply_transition(
            engine.screen.with_effects(AttachmentSaved(self.key.name, self.content))
        )
