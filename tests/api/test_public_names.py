"""The API is exactly what docs/api.md lists. A released name must never leave that page."""

import ast
import re
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest

from firmware_host import api
from tests.test_docs import REPO_ROOT, extract_example

SECTIONS = dict(
    re.findall(
        r"^## `(.+?)`$(.*?)(?=^## |\Z)", (REPO_ROOT / "docs/api.md").read_text(), re.M | re.S
    )
)


def test_every_public_module_is_documented():
    names = [
        module.name for module in iter_modules(api.__path__) if not module.name.startswith("_")
    ]
    assert SECTIONS.keys() == {api.__name__, *(f"{api.__name__}.{name}" for name in names)}


@pytest.mark.parametrize("module_name", SECTIONS)
def test_exported_names_are_documented_and_importable(module_name):
    first_cells = " ".join(re.findall(r"^\|(.*?)\|", SECTIONS[module_name], re.M))
    module = import_module(module_name)
    assert set(module.__all__) == set(re.findall(r"`(\w+)`", first_cells))
    for name in module.__all__:
        getattr(module, name)


def test_example_imports_only_public_modules():
    imported_modules = {
        node.module
        for path in Path(REPO_ROOT, "examples").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("firmware_host")
    }
    assert imported_modules <= {*SECTIONS, "firmware_host.rules.referee"}


def test_snippets_in_guide_are_from_example():
    def normalize_code(text):
        return "".join(text.split())

    paths = (
        path
        for path in Path(REPO_ROOT, "examples/nim").rglob("*")
        if path.suffix in (".py", ".toml")
    )
    sources = normalize_code("".join(path.read_text() for path in paths))
    guide = (REPO_ROOT / "docs/add-a-game.md").read_text()
    snippets = re.findall(r"```(?:python|toml)\n(.*?)```", guide, re.S)
    assert snippets
    assert [snippet for snippet in snippets if normalize_code(snippet) not in sources] == []


def test_chat_bot_has_ten_lines_and_plays_to_win(capsys):
    source, prompts = extract_example("docs/api.md", "python"), []

    def answer_prompt(prompt):
        prompts.append(prompt)
        return "10" if prompt.startswith("Team 2") else ""

    exec(source, {"input": answer_prompt})
    assert len([line for line in source.splitlines() if line]) == 10
    assert capsys.readouterr().out == "Team 2 wins!\n"
    assert len(set(prompts)) == len(prompts) > 10
