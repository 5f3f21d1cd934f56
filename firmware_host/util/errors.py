"""The exception that the CLI reports as a message instead of a traceback."""

from os import PathLike

from firmware_host.locales import _


class InputError(Exception):
    """A file, a flag or the system configuration is invalid. `cause` says how to fix it."""

    def __init__(
        self, cause: str, file: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        if self.file is None:
            return self.cause
        if self.line is None:
            return _("{file}: {cause}").format(file=self.file, cause=self.cause)
        template = _("{file}, line {line}: {cause}")
        return template.format(file=self.file, line=self.line, cause=self.cause)
