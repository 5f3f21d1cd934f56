import msgspec
import pytest

from firmware_host.engine import pin
from firmware_host.engine.journal_entries import SettingChanged
from firmware_host.engine.settings import BoardSettings
from firmware_host.games.activity.settings import ActivitySettings
from firmware_host.games.statues.settings import StatuesSettings
from firmware_host.games.tickle.settings import TickleSettings
from firmware_host.rules.track import DEFAULT_TRACK
from firmware_host.storage.settings import save_setting


@pytest.mark.parametrize(
    ("settings_type", "field_name", "value"),
    [
        (BoardSettings, "language", "xx"),
        (BoardSettings, "calibration", {"dial": {"edges_per_click": 3}}),
        (ActivitySettings, "timer", 9),
        (ActivitySettings, "timer", True),
        (BoardSettings, "teams", 5),
        (ActivitySettings, "track", ["start", *DEFAULT_TRACK[1:]]),
        (StatuesSettings, "people", 0),
        (TickleSettings, "scenery", {"z9": "tree"}),
    ],
)
def test_invalid_value_is_rejected_on_write_and_listed_on_read(settings_type, field_name, value):
    with pytest.raises(msgspec.ValidationError):
        settings_type.build_change(field_name, value)
    stored = {settings_type.get_key(field_name): value}
    assert settings_type.find_invalid_keys(stored) == list(stored)
    assert settings_type.decode(stored) == settings_type()


def test_invalid_value_keeps_other_values_and_configured_default():
    settings = BoardSettings.decode({"language": "de"}, {"language": 7, "sound": False})
    assert (settings.language, settings.sound) == ("de", False)


def test_change_uses_stored_key():
    assert TickleSettings.build_change("feathers", 3) == SettingChanged("tickle.feathers", 3)


def test_invalid_pin_hash_matches_no_pin():
    pin_hash = BoardSettings.decode({"pin": 1234}).pin_hash
    assert pin_hash is not None
    assert not pin.verify_pin("1234", pin_hash)


def test_board_reports_invalid_setting_until_it_is_replaced(board):
    save_setting(board.state_dir, "sound", "loud")
    board.cut_power()
    board.advance_clock(3)
    assert board.is_text_displayed("Bad setting: sound")
    board.select_from_menu("Sound", "off")
    assert not board.daemon.engine.get_view().has_warning
