"""Run tsc, and report its errors in every file that biome.json does not exempt.

The first release's JavaScript has no types. Each such file is listed in biome.json as "!PATH" until
it is rewritten. tsc cannot be given that list: it checks every import of a checked file, even an
excluded one. Run this from the repository root, or with `make lint-js`.
"""

import json
import re
import subprocess
import sys
from pathlib import Path


def read_exempt_files(repo_root: Path) -> list[str]:
    patterns = json.loads((repo_root / "biome.json").read_text("utf-8"))["files"]["includes"]
    return [pattern.removeprefix("!") for pattern in patterns if pattern.startswith("!")]


def main() -> int:
    command = ["node_modules/.bin/tsc", "--pretty", "false"]
    tsc = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    # An error starts with "PATH(LINE,COLUMN): ", and may continue on indented lines.
    errors = re.findall(r"^\S.*(?:\n .*)*", tsc.stdout, re.MULTILINE)
    if not errors:
        return tsc.returncode  # not 0 if tsc itself failed
    exempt_prefixes = tuple(f"{path}(" for path in read_exempt_files(Path()))
    reported = [error for error in errors if not error.startswith(exempt_prefixes)]
    print("\n".join(reported) or "No type errors.")
    return 1 if reported else 0


if __name__ == "__main__":
    sys.exit(main())
