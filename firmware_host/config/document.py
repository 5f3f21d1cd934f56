"""A parsed TOML file that can report the line number of a key."""

import re
import tomllib
from pathlib import Path
from typing import Any

from firmware_host.util.errors import InputError
from firmware_host.util.text import decode_unicode

MAX_CONFIG_BYTES = 64 * 1024
MAX_NESTING_DEPTH = 16

STRING_PATTERN = (  # requires re.DOTALL
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:\\.|[^"\\\n])*"?'
    r"|'[^'\n]*'?"
)
_STRING_OR_COMMENT = rf"(?s){STRING_PATTERN}|#[^\n]*"
_LINE_MARKER = "--on-line-"


def decode_toml(data: bytes, path: Path) -> str:
    if len(data) > MAX_CONFIG_BYTES:
        raise InputError(f"this file may hold at most {MAX_CONFIG_BYTES // 1024} KiB", path)
    return decode_unicode(data, path)


class TomlDocument:
    def __init__(self, text: str, path: Path) -> None:
        self._path = path
        self._text = text
        self._reject_deep_nesting()
        self.tables = self._parse_tables()

    def build_error(self, cause: str, *keys: str) -> InputError:
        """Return an error located at the line of `keys`: a section, or a section and a key."""
        return InputError(cause, self._path, self.find_line_number(*keys))

    def find_line_number(self, *keys: str) -> int | None:
        """tomllib keeps no positions, so append the line number to the key and parse again."""
        key_pattern = re.compile(rf"""(?<![\w-]){re.escape(keys[-1])}(?=["']?[ \t]*[=.\]])""")
        lines = list(enumerate(self._text.split("\n"), 1))
        try:
            table = tomllib.loads(
                "\n".join(
                    key_pattern.sub(rf"\g<0>{_LINE_MARKER}{number}", line) for number, line in lines
                )
            )
            for key in keys:
                name = next(name for name in table if name.split(_LINE_MARKER)[0] == key)
                table = table[name]
            return int(name.split(_LINE_MARKER)[1])
        except ValueError, LookupError, StopIteration:
            return next((number for number, line in lines if key_pattern.search(line)), None)

    def _reject_deep_nesting(self) -> None:
        """tomllib recurses into brackets, and takes quadratic time over a long dotted key."""
        stripped_text = re.sub(
            _STRING_OR_COMMENT, lambda match: "\n" * match[0].count("\n"), self._text
        )
        depth = 0
        for number, line in enumerate(stripped_text.split("\n"), 1):
            max_depth = max(part.count(".") for part in line.split(","))
            for bracket in re.findall(r"[][{}]", line):
                depth += 1 if bracket in "[{" else -1
                max_depth = max(max_depth, depth)
            if max_depth > MAX_NESTING_DEPTH:
                raise InputError(
                    f"nested more than {MAX_NESTING_DEPTH} levels deep", self._path, number
                )

    def _parse_tables(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as error:
            raise self._build_syntax_error(str(error)) from None
        except ValueError:
            raise InputError("a number in it has too many digits", self._path) from None

    def _build_syntax_error(self, message: str) -> InputError:
        lines = self._text.split("\n")
        location_match = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", message)
        number = (
            int(location_match[1])
            if location_match and location_match[1]
            else self._text.rstrip().count("\n") + 1
        )
        cause = message[: location_match.start()] if location_match else message
        cause = cause[0].lower() + cause[1:200]
        if re.search("[“”„‘’]", lines[number - 1]):
            cause += '; use straight quotes (")'
        elif "\xa0" in lines[number - 1]:
            cause += "; the line has a no-break space, so type its spaces again"
        elif lines[number - 1].startswith("```"):
            cause += "; remove this code fence"
        elif cause == "invalid value":
            cause += "; text goes in quotes, and true and false in lower case"
        elif cause == "cannot overwrite a value":
            cause = "this key is set twice"
        return InputError(f"not valid TOML: {cause}", self._path, number)
