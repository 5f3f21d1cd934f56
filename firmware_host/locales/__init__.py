"""gettext translation of player-facing text, with a context-local current language."""

import gettext
import re
import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import Any

DOMAIN = "partyboard"
LOCALES_DIRECTORY = Path(__file__).parent
ENGLISH = "en"
PAGE_CONTEXT, SCRIPT_CONTEXT = "page", "script"  # msgctxt of HTML and JavaScript texts
_CATALOGUE_ERRORS = (OSError, LookupError, ValueError, struct.error)

_game_directories: list[Path] = []
_current_language = ContextVar("language", default=ENGLISH)


class TranslatedText(str):
    """A translated string that stores its factory and arguments for `retranslate`."""

    source: tuple[Callable[..., str], tuple[Any, ...]]

    def format(self, /, *args: object, **kwargs: object) -> str:
        return _create_text(_format_template, self, args, kwargs)

    def __str__(self) -> str:
        return self  # preserves the type through `str(error)`


class _LocalizedNumberFormatter(Formatter):
    """Formats fields such as `{x:.1f}` and `{x:,}` with the current language's separators."""

    def format_field(self, value: object, format_spec: str) -> str:
        formatted = format(value, format_spec)
        if not isinstance(value, int | float):
            return formatted
        # Translators: As in 12.5.
        decimal = pgettext("decimal mark", ".")
        # Translators: As in 100,000. For a space, take a no-break one.
        thousands = pgettext("thousands mark", ",")
        return formatted.translate({ord("."): decimal, ord(","): thousands})


@contextmanager
def use_language(language: str) -> Iterator[None]:
    token = _current_language.set(language)
    try:
        yield
    finally:
        _current_language.reset(token)


def get_language() -> str:
    return _current_language.get()


def _(message: str) -> str:
    return _create_text(_translate_singular, message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _create_text(_translate_plural, singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translate an ambiguous `message`, disambiguated by `context`."""
    return _create_text(_translate_in_context, context, message)


def N_(message: str) -> str:  # noqa: N802
    """Mark `message` for extraction; `_` translates it when it is displayed."""
    return message


def join_translated(separator: str, parts: Iterable[str]) -> str:
    """Like `str.join`, but the result can be retranslated."""
    return _create_text(str.join, separator, tuple(parts))


def retranslate[ValueT](value: ValueT) -> ValueT:
    """Return `value` with every nested `TranslatedText` rebuilt in the current language."""
    translated: Any = value
    if isinstance(value, TranslatedText):
        factory, args = value.source
        translated = _create_text(factory, *retranslate(args))
    elif isinstance(value, dict):
        translated = {key: retranslate(item) for key, item in value.items()}
    elif type(value) in (list, tuple):
        translated = type(translated)(map(retranslate, translated))
    elif hasattr(value, "_make"):  # a named tuple
        translated = translated._make(map(retranslate, translated))
    elif hasattr(value, "__struct_fields__"):  # a msgspec struct
        fields = translated.__struct_fields__
        translated = type(translated)(
            **{name: retranslate(getattr(value, name)) for name in fields}
        )
    result: ValueT = translated
    return result


def translate_to[ValueT](language: str, value: ValueT) -> ValueT:
    with use_language(language):
        return retranslate(value)


def match_language(tag: str) -> str | None:
    """Return the supported language code for a `tag` such as "de-AT", or None."""
    code, _dash, region = tag.strip().replace("-", "_").partition("_")
    candidates = f"{code.lower()}_{region.upper()}", code.lower()
    return next((candidate for candidate in candidates if candidate in LANGUAGES), None)


@cache
def load_catalogue(language: str) -> gettext.NullTranslations:
    """Return the board's catalogue, with each game's readable catalogue as a fallback."""
    catalogue = gettext.translation(DOMAIN, LOCALES_DIRECTORY, [language], fallback=True)
    for directory in _game_directories:
        with suppress(*_CATALOGUE_ERRORS):  # `check_catalogues` reports a corrupt file
            catalogue.add_fallback(gettext.translation(DOMAIN, directory, [language]))
    return catalogue


def add_catalogue_directory(directory: Path) -> None:
    """Look up the texts that the board's own catalogues lack in a game's `directory`."""
    _game_directories.append(directory)
    load_catalogue.cache_clear()


def check_catalogues(directory: Path) -> Iterator[str]:
    """Yield an error message for each unreadable catalogue in `directory`, or if it has none."""
    pattern = f"*/LC_MESSAGES/{DOMAIN}.mo"
    paths = sorted(Path(directory).glob(pattern))
    if not paths:
        yield f"{directory} has no {pattern}"
    for path in paths:
        try:
            gettext.GNUTranslations(BytesIO(path.read_bytes()))
        except _CATALOGUE_ERRORS as error:
            yield f"{path} is not a valid catalogue: {error}"


def _create_text(factory: Callable[..., str], *args: Any) -> TranslatedText:
    text = TranslatedText(factory(*args))
    text.source = factory, args
    return text


def _translate_singular(message: str) -> str:
    return load_catalogue(_current_language.get()).gettext(message)


def _translate_plural(singular: str, plural: str, count: int) -> str:
    return load_catalogue(_current_language.get()).ngettext(singular, plural, count)


def _translate_in_context(context: str, message: str) -> str:
    return load_catalogue(_current_language.get()).pgettext(context, message)


def _format_template(template: str, args: tuple[object, ...], kwargs: dict[str, object]) -> str:
    # Other templates take the faster `str.format`.
    if ":." in template or ":," in template:
        return _LocalizedNumberFormatter().vformat(template, args, kwargs)
    return str.format(template, *args, **kwargs)


def _read_native_name(mo_path: Path) -> str:
    """Read the language's name from the .mo header entry.

    Loading every catalogue would slow startup.
    """
    data = mo_path.read_bytes()
    byte_order = "<" if data.startswith(b"\xde") else ">"
    (table_offset,) = struct.unpack_from(f"{byte_order}I", data, 16)
    length, start = struct.unpack_from(f"{byte_order}II", data, table_offset)
    team_match = re.search(
        r"^Language-Team: ([^<\n]+)", data[start : start + length].decode(), re.M
    )
    return team_match[1].strip() if team_match else mo_path.parents[1].name


LANGUAGES = {ENGLISH: "English"} | {
    mo_path.parents[1].name: _read_native_name(mo_path)
    for mo_path in sorted(LOCALES_DIRECTORY.glob(f"*/LC_MESSAGES/{DOMAIN}.mo"))
}
"""Each language's native name, by language code."""
