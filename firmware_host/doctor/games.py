"""Checks that the installed games can be loaded."""

from firmware_host.doctor.findings import Findings, make_failure, make_ok, make_warning
from firmware_host.doctor.machine import Installation
from firmware_host.games import registry


def check_games(installation: Installation) -> Findings:
    problems = registry.check_games()
    for name, distribution, cause in problems:
        fix = f"Upgrade or uninstall {distribution}, and restart the board. Stored games are kept."
        yield make_warning(f"the game {name}, from {distribution}: {cause}", fix)
    if not registry.INSTALLED_GAMES.own_listings:
        fix = "Install partyboard again with pip, which registers its games."
        yield make_failure("the built-in games are not registered", fix)
    broken_names = {problem.game_name for problem in problems}
    for entry_point in registry.INSTALLED_GAMES.plugins:
        if entry_point.name not in broken_names:
            distribution = registry.get_distribution_name(entry_point)
            yield make_ok(f"added: {entry_point.name} from {distribution}")
