import io
import re
from pathlib import Path

import pytest

from firmware_host.decks import limits
from firmware_host.decks.cards import Deck, Term
from firmware_host.decks.exporting import export_xlsx
from firmware_host.decks.shipped import ADULT_DECKS, SHIPPED_DECKS
from firmware_host.engine.decks import get_selected_decks
from firmware_host.storage.deck_store import DeckStore
from firmware_host.web.host import uploads
from firmware_host.web.host.upload_worker import _replace_flags_with_fields
from tests.web.host.helpers import open_host_page

NON_ADULT_DECKS = [name for name in SHIPPED_DECKS if name not in ADULT_DECKS]

PETS_CSV = "Word;Mode\nwatchdog;draw\ngoldfish;draw\nGoldfish;draw\ncat nap;mime\n"


def test_preview_describes_import_and_stores_nothing(host):
    lines = host.preview_deck(PETS_CSV, file="pets.csv")["lines"]
    assert lines[:4] == [
        "pets: 3 terms",
        "Modes: 2 draw, 1 mime",
        "Dropped: 1 duplicate",
        "Samples: watchdog · goldfish · cat nap",
    ]
    assert host.deck_names == NON_ADULT_DECKS


def test_each_override_is_passed_to_importer(host):
    def get_samples_line(data, **form):
        return next(line for line in host.preview_deck(data, **form)["lines"] if "Samples" in line)

    assert get_samples_line(PETS_CSV, column="Mode") == "Samples: draw · mime"
    assert "Word" in get_samples_line(PETS_CSV, header="no", column="1")
    assert "watchdog;draw" in get_samples_line(PETS_CSV, separator="none")
    assert get_samples_line("čaj".encode("cp1250"), encoding="cp1250") == "Samples: čaj"
    assert get_samples_line('{"sun": ["hot"], "ice": ["cold"]}', keys_are_terms="yes").endswith(
        "sun · ice"
    )
    assert host.preview_deck("a\nb", mode="mime")["lines"][1] == "Modes: 2 mime"
    assert host.preview_deck("a\nb", adult="yes")["locked"]
    assert "“Sheet” is for xlsx" in host.add_deck("a\nb", sheet="2")


def test_hints_contain_no_command_line_flags():
    source = "".join(path.read_text() for path in Path(limits.__file__).parent.rglob("*.py"))
    assert re.findall(r"--[a-z]+", source)
    assert re.findall(r"--[a-z]+", _replace_flags_with_fields(source)) == []


def test_cards_are_dealt_from_uploaded_workbook(board, host):
    workbook = export_xlsx(Deck("any", ((Term("garden shed"),),)))
    assert host.add_deck(workbook, file="Ours.xlsx", name="Ours") == ""
    host.start_activity("Cards", "Ours", "Family", "Done")
    board.advance_clock(1)
    board.prepare_turn()
    assert board.term.text == "garden shed"


def test_upload_may_exceed_guest_body_limit(host):
    long_list = "".join(f"term {number} {'x' * 150}\n" for number in range(8000)).encode()
    assert len(long_list) > 2**20
    assert host.preview_deck(io.BytesIO(long_list))["lines"][0] == "Pasted list: 8,000 terms"


def test_invalid_list_is_rejected_with_cause(host):
    assert host.add_deck(b"", file="a.txt") == "a.txt: the file is empty"
    assert host.add_deck(b'["a",\n"b" "c', file="a.json").startswith("a.json, line 2: ")
    assert "comes with the board" in host.add_deck(PETS_CSV, name="Family")
    assert "1 to 60 characters" in host.add_deck(PETS_CSV, name="x" * 61)
    assert "$.mode" in host.add_deck(PETS_CSV, mode="sing")
    assert "length <= 255" in host.add_deck(PETS_CSV, column="x" * 256)
    assert "no-such" in host.add_deck(PETS_CSV, encoding="no-such")
    assert "25,000,000 bytes" in host.add_deck(io.BytesIO(bytes(limits.MAX_FILE_BYTES + 1)))
    assert host.deck_names == NON_ADULT_DECKS


def test_deck_is_replaced_only_with_replace_option(board, host):
    host.add_deck(PETS_CSV, name="Pets")
    assert host.preview_deck("newt", name="PETS")["replaces"]
    assert "is taken" in host.add_deck("newt", name="PETS")
    assert host.add_deck("newt", name="PETS", replace="yes") == ""
    assert [term.text for term in DeckStore(board.state_dir).load_deck("pets").terms] == ["newt"]


def test_only_user_decks_can_be_removed(board, host):
    host.add_deck(PETS_CSV, name="Pets")
    host.tap_controls("Activity", "Cards", "Pets", "Family", "Done")
    for name in ("family", "../journal", "\ud800", None):
        assert host.send_command("remove_deck", name=name)
    assert host.send_command("remove_deck", name="Pets") == ""
    assert host.deck_names == NON_ADULT_DECKS
    assert get_selected_decks(board.daemon.engine.context) == ["family"]


def test_preview_rejects_same_names_as_add(board, host):
    DeckStore(board.state_dir).add_deck(Deck("Secret", ((Term("hush"),),), adult=True))
    for name in ("Family", "x" * 61, "secret"):
        status, error_text = host.phone.fetch_path(
            "POST", "/host/api/decks/preview", data=PETS_CSV, params={"name": name}
        )
        assert (status, error_text) == (422, host.add_deck(PETS_CSV, name=name, replace="yes"))


@pytest.mark.parametrize("function_name", ["allocate_300_mib", "block_forever", "abort_process"])
def test_upload_exceeding_memory_or_time_limit_is_rejected(function_name, host, monkeypatch):
    monkeypatch.setattr(uploads, "WORKER_TARGET", f"tests.worker_functions:{function_name}")
    if function_name == "block_forever":
        monkeypatch.setattr(uploads, "WORKER_TIMEOUT_SECONDS", 0.1)
    assert host.add_deck(PETS_CSV) == uploads.TOO_MUCH
    assert host.deck_names == NON_ADULT_DECKS


def test_selected_reading_is_added(board, host):
    text = '{"sun": ["hot", "day"], "ice": ["cold"]}'
    readings = host.preview_deck(text)["readings"]
    assert [reading["count_text"] for reading in readings[:2]] == ["3 terms", "2 terms"]
    number = [reading["samples"] for reading in readings].index(["sun", "ice"]) + 1
    assert host.add_deck(text, name="Keys", reading=number) == ""
    terms = DeckStore(board.state_dir).load_deck("keys").terms
    assert [term.text for term in terms] == ["sun", "ice"]


def test_locked_preview_hides_samples_of_every_reading(host):
    preview = host.preview_deck("dog,Hund\nstrip poker,Kartenspiel\n")
    assert preview["is_audience_uncertain"] and preview["readings"][1:]
    assert not any(reading["samples"] for reading in preview["readings"])


def test_page_adds_tapped_reading_for_confirmed_audience(board, host, browser):
    page = open_host_page(host.party, browser)
    page.locator('a[href="#decks"]').click()
    page.locator("#pasted").fill("dog,Hund\nstrip poker,Kartenspiel\ncat,Katze\n")
    page.get_by_role("button", name="Children too").click()
    page.locator(".readings button", has_text="Hund").first.click()
    page.locator("#preview dd", has_text="Hund · Kartenspiel").wait_for()
    page.locator("#add-deck").click()
    page.locator("#deck-list li", has_text="Pasted list").wait_for()
    deck = DeckStore(board.state_dir).load_deck("Pasted list")
    assert (deck.terms[0].text, deck.adult) == ("Hund", False)
