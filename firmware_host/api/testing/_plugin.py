"""The pytest plug-in: the `board` fixture, and a conformance test for each game of a project."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

lazy from firmware_host.api.testing._conformance import check_conformance
lazy from firmware_host.api.testing._harness import BoardHarness

ENTRY_POINT_GROUP = "partyboard.games"
CONFORMANCE_SEEDS = (1, 2, 3)


@pytest.fixture
def board(tmp_path: Path) -> Iterator[object]:
    """A `BoardHarness` after its first power-on, showing the list of installed games."""
    with BoardHarness(tmp_path / "state") as harness:
        yield harness.power_on()


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name == "pyproject.toml" and ENTRY_POINT_GROUP.encode() in file_path.read_bytes():
        return ProjectFile.from_parent(parent, path=file_path)
    return None


class ProjectFile(pytest.File):
    """A pyproject.toml that declares games."""

    def collect(self) -> Iterator[pytest.Item]:
        project = tomllib.loads(self.path.read_text("utf-8")).get("project", {})
        for game_name in project.get("entry-points", {}).get(ENTRY_POINT_GROUP, ()):
            for seed in CONFORMANCE_SEEDS:
                item = ConformanceItem.from_parent(self, name=f"conformance[{game_name}-{seed}]")
                item.game_name, item.seed = game_name, seed
                yield item


class ConformanceItem(pytest.Item):
    game_name: str
    seed: int

    def runtest(self) -> None:
        with TemporaryDirectory() as directory:
            check_conformance(self.game_name, Path(directory), seed=self.seed)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name

    def repr_failure(
        self, excinfo: pytest.ExceptionInfo[BaseException], style: object = None
    ) -> str:
        """Start the traceback at `runtest`, to leave out pytest's own frames."""
        excinfo.traceback = excinfo.traceback.cut(path=__file__)
        return str(excinfo.getrepr(style="short"))
