"""Previews and error messages use the language of the host's browser."""

import io
import json
import re
import zipfile

import pytest

from firmware_host import locales
from firmware_host.locales import LANGUAGES, use_language
from firmware_host.storage import archive
from firmware_host.web.host import routes, upload_worker
from tests.decks.importing.helpers import build_workbook, import_content
from tests.web.host.helpers import open_host_page
from tests.web.host.installed import HOTSPOT
from tests.web.host.test_backups import build_headers

PETS_CSV = "Word;Mode\nwatchdog;draw\ngoldfish;draw\nGoldfish;draw\ncat nap;mime\n"


def build_zip(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as zip_file:
        for name, content in files.items():
            zip_file.writestr(name, content)
    return file.getvalue()


def test_german_upload_returns_german_preview(host):
    host.language = "de-AT"
    assert host.preview_deck(PETS_CSV)["lines"][:6] == [
        "Eingefügte Liste: 3 Begriffe",
        "Darstellung: 2 × Zeichnen, 1 × Pantomime",
        "Entfernt: 1 Duplikat",
        "Beispiele: watchdog · goldfish · cat nap",
        "Annahme: Ein Semikolon trennt die Zellen; um jede Zeile ganz zu lassen, "
        "nutze „Trennzeichen: keines“.",
        "Annahme: Eine Überschrift wurde erkannt; wenn es eine Zeile mit Begriffen ist, "
        "nutze „Erste Zeile: Begriffe“ (Zeile 1).",
    ]


def test_german_upload_returns_german_error(host):
    host.language = "de"
    assert host.add_deck(b'["a",\n"b" "c"]', file="a.json") == (
        "a.json, Zeile 2: dieses JSON ist fehlerhaft: "
        "Ein Komma oder ein Anführungszeichen stimmt nicht"
    )
    assert host.add_deck("dog\n" * 100_001, file="a.txt") == (
        "a.txt: mehr als die 100.000 Begriffe, die eine Wortliste haben darf"
    )
    assert host.add_deck(build_workbook(Tiere=[["Hund"]]), file="a.xlsx", sheet="Obst") == (
        "a.xlsx: es gibt kein Blatt „Obst“; die Arbeitsmappe hat „Tiere“"
    )
    assert (
        host.add_deck(PETS_CSV, name="Family") == "„Family“ ist der Name eines mitgelieferten Sets"
    )


@pytest.mark.parametrize(("count", "plural_form"), [(1, "hasło"), (22, "hasła"), (25, "haseł")])
def test_preview_count_uses_correct_plural(count, plural_form):
    with use_language("pl"):
        lines = import_content("".join(f"pies{n}x\n" for n in range(count))).format_preview()
    assert lines[0] == f"words: {count} {plural_form}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_preview_line_has_label(language):
    with use_language(language):
        _headline, *lines = import_content(PETS_CSV + "newt;sing\n").format_preview()
    assert [line for line in lines if not re.match(r"[\w ]{3,20}\s?: ", line)] == []


def test_hints_name_existing_form_fields_and_options():
    page = (routes.STATIC_DIR / "index.html").read_text()
    for label, value in upload_worker._FIELDS_BY_FLAG.values():
        field = re.search(f'"field">{label} <(.*)', page)[1]
        assert field.startswith("input") or not value or f">{value}<" in field


def test_per_term_note_is_translated_once(monkeypatch):
    def count_lookups(count):
        messages = []
        monkeypatch.setattr(
            locales, "_translate_singular", lambda text: messages.append(text) or text
        )
        import_content("".join(f"light|house{n}x (draw)\n" for n in range(count)), separator="none")
        return len(messages)

    assert count_lookups(1000) == count_lookups(10)


def test_page_highlights_french_warning(host, browser):
    page = open_host_page(host.party, browser)
    page.context.add_cookies([{"name": "partyboard-language", "value": "fr", "url": page.url}])
    page.reload()
    page.locator('a[href="#decks"]').click()
    page.locator("#pasted").fill(PETS_CSV + "newt;sing\n")
    assert page.locator("#preview dt.warning").inner_text() == "Attention"
    assert "Détection" in page.locator("#preview dt").all_inner_texts()


def test_settings_errors_are_in_german(host):
    host.language = "de"
    expected = "Die Zeit pro Zug muss eine ganze Zahl von 10 bis 600 sein, nicht 5."
    assert host.change_settings(timer=5) == expected
    assert "höchstens 12" in host.change_settings(team_names=["x" * 13])


def test_invalid_wifi_is_rejected_in_german_before_root_request(installed, installed_host):
    installed.set_system_status(HOTSPOT)
    installed_host.language = "de"
    error_text = installed_host.post_json("wifi", name="Home", password="short")
    assert (error_text, installed.root_requests) == ("Ein WLAN-Passwort hat 8 bis 63 Zeichen", [])


def test_restore_errors_are_in_german(installed, installed_host):
    installed_host.language, headers = "de", build_headers(is_adult=True)
    assert installed_host.post_command(
        "restore", data=build_zip({"holiday.jpg": ""}), headers=headers
    ) == (
        "Die Datei: das ist keine vollständige partyboard-Sicherung (partyboard.json fehlt darin)"
    )
    newer_format_files = {
        archive.MANIFEST: json.dumps({"format": archive.FORMAT_VERSION + 1}),
        archive.GAMES: "",
    }
    assert "von einem neueren partyboard" in installed_host.post_command(
        "restore", data=build_zip(newer_format_files), headers=headers
    )
