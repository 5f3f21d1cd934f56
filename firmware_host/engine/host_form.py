"""What a game adds to the host's page."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from firmware_host.engine.context import Context
from firmware_host.engine.game_listing import GameLoadError
from firmware_host.engine.journal_entries import SavedGame
from firmware_host.engine.page_struct import PageStruct
from firmware_host.engine.settings import Settings


@dataclass(frozen=True, kw_only=True)
class HostForm:
    """The game's settings that the host's page edits, and its turn history."""

    settings_type: type[Settings]
    field_names: tuple[str, ...]  # the fields of `settings_type` that the host may change
    # By field name: formats the translated error message for an invalid value that the host typed.
    error_formatters: Mapping[str, Callable[[object], str]]
    # Called with a record and a function that names its teams.
    list_turns: Callable[[SavedGame, Callable[[int], str]], Iterable[PageStruct]]

    def select_fields(self, settings: Settings) -> dict[str, object]:
        values = msgspec.structs.asdict(settings)
        return {name: values[name] for name in self.field_names}


def find_host_form(context: Context) -> HostForm | None:
    """Return the `host_form` of the first game that has one."""
    for listing in context.games:
        with suppress(GameLoadError):
            form: HostForm | None = listing.load().host_form
            if form:
                return form
    return None
