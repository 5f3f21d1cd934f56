"""The command that stores what is wrong with the installed games, for the host's page."""

from firmware_host.engine.commands.base import Command
from firmware_host.engine.engine import Engine
from firmware_host.engine.game_listing import GameProblem
from firmware_host.engine.sender import Sender


class SetGameProblems(Command, frozen=True):
    problems: tuple[GameProblem, ...]

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        system = engine.context.status.system._replace(game_problems=self.problems)
        return engine.with_status(system=system)
