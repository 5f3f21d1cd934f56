"""The host's command that changes the settings that need a keyboard."""

import unicodedata
from collections.abc import Sequence
from typing import Annotated

import msgspec

from firmware_host.config import validation
from firmware_host.engine.commands.base import Command
from firmware_host.engine.context import MAX_NAME_LENGTH, TEAM_NAMES, Context
from firmware_host.engine.engine import Engine
from firmware_host.engine.host_form import find_host_form
from firmware_host.engine.journal_entries import SettingChanged
from firmware_host.engine.party.names import is_displayable, normalize_name
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.engine.sender import Sender
from firmware_host.engine.settings import MAX_TEAM_COUNT, BoardSettings
from firmware_host.locales import _, use_language


class ChangeSettings(Command, tag="change_settings", frozen=True):
    """Applies all changes atomically: one invalid value rejects them all."""

    team_names: Annotated[list[str], msgspec.Meta(max_length=MAX_TEAM_COUNT)] | None = None
    # By field name in the `HostForm`, whose struct validates each value. None restores the default.
    game_settings: dict[str, object] = msgspec.field(default_factory=dict)

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        changes = [
            _build_game_change(field_name, value, engine.context)
            for field_name, value in self.game_settings.items()
        ]
        if self.team_names is not None:
            team_names = _validate_team_names(self.team_names, engine.context.language)
            changes.append(BoardSettings.build_change("team_names", team_names))
        return engine.apply_remote_transition(engine.screen.with_effects(*changes))


def _build_game_change(field_name: str, value: object, context: Context) -> SettingChanged:
    form = find_host_form(context)
    if form is None or field_name not in form.field_names:
        raise ActionRejectedError(
            f"This page has no setting called {validation.format_value(field_name)}."
        )
    try:
        return form.settings_type.build_change(field_name, value)
    except msgspec.ValidationError as error:
        format_error = form.error_formatters.get(field_name)
        raise ActionRejectedError(
            format_error(value) if format_error else f"Invalid {field_name}: {error}."
        ) from None


def _validate_team_names(raw_names: Sequence[str], language: str) -> list[str]:
    """A name must also differ from the other teams' default names in `language`."""
    names = [*map(_validate_team_name, raw_names), *[""] * (MAX_TEAM_COUNT - len(raw_names))]
    with use_language(language):
        name_keys = {normalize_name(name or _(TEAM_NAMES[team])) for team, name in enumerate(names)}
    if len(name_keys) < MAX_TEAM_COUNT:
        raise ActionRejectedError(
            _("Team names must differ, and a team without one is called by its colour.")
        )
    return names


def _validate_team_name(raw_name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(raw_name.split()))
    if len(name) > MAX_NAME_LENGTH:
        raise ActionRejectedError(
            _("Team names may have at most {most} characters.").format(most=MAX_NAME_LENGTH)
        )
    if not is_displayable(name) or (name and not normalize_name(name)):
        raise ActionRejectedError(_("Team names must be printable text."))
    return name
