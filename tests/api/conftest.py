import sys
from importlib.metadata import Distribution, distribution

import pytest

from firmware_host import locales
from firmware_host.games import registry
from tests.web.host.conftest import party  # noqa: F401

OWN_ENTRY_POINTS = distribution("partyboard").entry_points.select(group=registry.ENTRY_POINT_GROUP)
LISTING_TEMPLATE = """
from pathlib import Path
from firmware_host.api import Audience, GameListing
lazy from {module} import GAME
LISTING = GameListing("nim", "Nim", lambda: GAME, Audience.{audience}, {options})
"""


class PluginDirectory:
    """A directory on `sys.path` with distributions as pip writes them."""

    def __init__(self, path, monkeypatch):
        self.path, self._monkeypatch = path, monkeypatch
        self.entry_points = {}

    def install_plugin(self, distribution, game_name, source):
        module = distribution.replace("-", "_")
        (self.path / f"{module}.py").write_text(source)
        metadata = self.path / f"{module}-1.dist-info"
        metadata.mkdir()
        (metadata / "METADATA").write_text(f"Name: {distribution}\nVersion: 1\n")
        (metadata / "entry_points.txt").write_text(
            f"[{registry.ENTRY_POINT_GROUP}]\n{game_name} = {module}:LISTING\n"
        )
        self._monkeypatch.syspath_prepend(self.path)
        self.entry_points[distribution] = Distribution.at(metadata).entry_points
        self._discover_games()

    def install_nim(
        self,
        distribution="test-nim",
        *,
        module="partyboard_nim.definition",
        audience="EVERYONE",
        options="erase_on_close=False",
    ):
        source = LISTING_TEMPLATE.format(module=module, audience=audience, options=options)
        self.install_plugin(distribution, "nim", source)

    def uninstall_plugin(self, distribution="test-nim"):
        del self.entry_points[distribution]
        self._discover_games()

    def _discover_games(self):
        added = [point for points in self.entry_points.values() for point in points]
        installed = registry.InstalledGames([*added, *OWN_ENTRY_POINTS])
        self._monkeypatch.setattr(registry, "INSTALLED_GAMES", installed)
        self._monkeypatch.setattr(registry, "GAMES", installed.listings)


@pytest.fixture
def plugins(tmp_path, monkeypatch):
    monkeypatch.setattr(locales, "_game_directories", [])
    (tmp_path / "site").mkdir()
    yield PluginDirectory(tmp_path / "site", monkeypatch)
    for path in (tmp_path / "site").glob("*.py"):
        sys.modules.pop(path.stem, None)
    locales.load_catalogue.cache_clear()
