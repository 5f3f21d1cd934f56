"""Each translation is complete and valid, and each .mo file matches its .po file."""

import gettext
import re
from functools import cache
from io import BytesIO
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from reportlab.pdfbase.pdfmetrics import getFont

from firmware_host.locales import DOMAIN, LANGUAGES, LOCALES_DIRECTORY, _, use_language
from firmware_host.printing.pen import BOLD
from firmware_host.render.fonts import find_unsupported_characters
from tests.locales import extractors

TRANSLATED_LANGUAGES = sorted(LANGUAGES.keys() - {"en"})
parametrize_language = pytest.mark.parametrize("language", TRANSLATED_LANGUAGES)


@cache
def load_catalogue(language):
    with (LOCALES_DIRECTORY / language / "LC_MESSAGES" / f"{DOMAIN}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def get_forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def get_translated_messages(language):
    return [
        message
        for message in load_catalogue(language)
        if message.id and not message.fuzzy and all(get_forms(message.string))
    ]


def find_placeholders(text):
    return {
        (name, spec)
        for _text, name, spec, _conversion in Formatter().parse(text)
        if name is not None
    }


def find_cli_flags(text):
    return sorted(re.findall(r"--[a-z-]+(?: (?:none|comma|all|1)\b)?", text))


def iter_message_errors(message, po_catalogue):
    """Yield the errors in `message`.

    A plural form that applies to only one number, such as "one sheet", may omit `{count}`.
    """
    expected = find_placeholders(get_forms(message.id)[-1])
    if len(get_forms(message.string)) != (po_catalogue.num_plurals if message.pluralizable else 1):
        yield f"needs {po_catalogue.num_plurals if message.pluralizable else 1} forms"
    get_form_index = gettext.c2py(po_catalogue.plural_expr)
    for form, text in enumerate(get_forms(message.string)):
        is_single_number = (
            message.pluralizable and sum(get_form_index(n) == form for n in range(200)) == 1
        )
        optional = {("count", "")} if is_single_number else set()
        if not expected - optional <= find_placeholders(text) <= expected:
            yield f"placeholders differ from the source text: {text}"
        if find_cli_flags(text) != find_cli_flags(get_forms(message.id)[-1]):
            yield f"command-line flags differ from the source text: {text}"
        if missing := find_unsupported_characters(text):
            yield f"characters missing from the OLED fonts: {missing}"
        is_printed = any(
            path.startswith("firmware_host/printing/") for path, _ in message.locations
        )
        if is_printed and (
            missing := [char for char in text if ord(char) not in getFont(BOLD).face.charToGlyph]
        ):
            yield f"characters missing from the PDF font: {missing}"


def test_ten_languages_are_listed_by_native_name():
    assert LANGUAGES.keys() >= {"en", "de", "sv", "fr", "es", "it", "pl", "cs", "hu", "uk"}
    for language in TRANSLATED_LANGUAGES:
        assert LANGUAGES[language].lower() == load_catalogue(language).locale.display_name.lower()


@parametrize_language
def test_compiled_catalogue_matches_po_file(language):
    compiled = BytesIO()
    write_mo(compiled, load_catalogue(language))
    recompiled = gettext.GNUTranslations(BytesIO(compiled.getvalue()))
    shipped = gettext.translation(DOMAIN, LOCALES_DIRECTORY, [language])
    # The headers, stored under the empty key, contain dates.
    assert shipped._catalog | {"": ""} == recompiled._catalog | {"": ""}, "run `make locales`"


@parametrize_language
def test_plural_rules_match_babel(language):
    shipped = gettext.translation(DOMAIN, LOCALES_DIRECTORY, [language]).plural
    expected = gettext.c2py(get_plural(language).plural_expr)
    assert list(map(shipped, range(200))) == list(map(expected, range(200)))


@parametrize_language
def test_number_format_matches_locale(language):
    expected = format_decimal(1234567.5, locale=language).replace("\u202f", "\xa0")
    with use_language(language):
        assert _("{number:,.1f}").format(number=1234567.5) == expected


@parametrize_language
def test_every_translation_is_valid(language):
    po_catalogue = load_catalogue(language)
    assert not [
        (message.id, error)
        for message in get_translated_messages(language)
        for error in iter_message_errors(message, po_catalogue)
    ]


def test_every_message_is_translated_into_every_language():
    methods = [
        ("**.py", extractors.extract_python_messages),
        ("**.html", extractors.extract_html_messages),
    ]
    extracted = extract_from_dir(
        LOCALES_DIRECTORY.parent, [*methods, ("**.js", extractors.extract_javascript_messages)]
    )
    expected = {(context, get_forms(text)[0]) for _, _, text, _, context in extracted}
    assert expected >= {(None, "No strip"), ("page", "Be the host"), ("script", "{count} term")}
    for language in TRANSLATED_LANGUAGES:
        missing = expected - {
            (message.context, get_forms(message.id)[0])
            for message in get_translated_messages(language)
        }
        assert not missing, f"{language}: run `make locales`, translate, and run it again"
