"""Name validation and detection of confusable names."""

import pytest

from firmware_host.engine.name_validation import validate_name
from firmware_host.engine.party.names import normalize_name, normalize_term
from firmware_host.engine.party.participants import Participants
from firmware_host.engine.screen import ActionRejectedError

PERSIAN = "علی\u200cرضا"
FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("name", [PERSIAN, FAMILY * 3, SCOTLAND * 2, "Ann ❤\ufe0f", "Åsa 猫"])
def test_joiners_tags_and_selectors_are_preserved(name):
    assert validate_name(f" \u202e{name}\x00\n") == name


@pytest.mark.parametrize(
    "confusable_name",
    ["ANN", "Ann\ufe0f", "A\u200dnn", "Ａnn", "\u0410nn", "Ann\u3164", "A\u034fnn"],
)
def test_confusable_names_have_equal_keys(confusable_name):
    assert normalize_name(validate_name(confusable_name)) == normalize_name("Ann")


@pytest.mark.parametrize(
    ("first", "second"),
    [("İrem", "irem"), ("IRMAK", "ırmak"), ("O’Neil", "o'neil"), ("Jean-Luc", "Jean Luc")],
)
def test_spellings_of_one_name_have_equal_keys(first, second):
    assert normalize_name(first) == normalize_name(second)


@pytest.mark.parametrize(
    ("first", "second"), [("कल", "काल"), ("ป่า", "ป้า"), ("🐕", "🐈"), ("?", "!")]
)
def test_different_terms_have_distinct_keys(first, second):
    assert normalize_term(first) != normalize_term(second)


def test_accented_name_has_distinct_key():
    assert normalize_name("Åsa") != normalize_name("Asa")


@pytest.mark.parametrize(
    "name", ["\u200d", "\ufe0f", "\u3164", "\u2800", "A" + "\ufe0f" * 60, "A" * 21]
)
def test_invisible_or_overlong_name_is_rejected(name):
    with pytest.raises(ActionRejectedError):
        validate_name(name)


def test_malformed_stored_participants_are_skipped():
    assert Participants.from_header({"people": [1, {"name": "Ann", "seat": "0"}]}) == ()
