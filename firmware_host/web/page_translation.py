"""Serves a page in the request's language. The source is English; see docs/languages.md."""

import json
import re
from collections.abc import Callable
from functools import cache
from gettext import NullTranslations
from html import escape, unescape
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from firmware_host.locales import (
    LANGUAGES,
    PAGE_CONTEXT,
    SCRIPT_CONTEXT,
    get_language,
    load_catalogue,
)

_TEXT_PATTERN = re.compile(r"(<[^<>]*>\s*)([^<>]*[^<>\s])")
_LABEL_PATTERN = re.compile(r'( (?:aria-label|title|placeholder)=")([^"]+)')
_UNTRANSLATED_NAMES = ("partyboard", "party", "board")
_PLURAL_TABLE_SIZE = 200  # every language's plural forms repeat after this count


def create_page_handler(path: Path) -> Handler:
    async def serve_page(_: web.Request) -> web.StreamResponse:
        headers = {"Vary": "Accept-Language, Cookie"}
        return web.Response(
            text=_render_page(path, get_language()), content_type="text/html", headers=headers
        )

    return serve_page


def replace_texts(source: str, replace: Callable[[str], str]) -> str:
    """Apply `replace` to each text node and label, except directly after `translate="no"`."""

    def replace_match(match: re.Match[str]) -> str:
        prefix, text = match[1], unescape(" ".join(match[2].split()))
        if (
            'translate="no"' in prefix
            or text in _UNTRANSLATED_NAMES
            or not re.search("[A-Za-z]{2}", text)
        ):
            return match[0]
        return prefix + escape(replace(text))

    return _LABEL_PATTERN.sub(replace_match, _TEXT_PATTERN.sub(replace_match, source))


@cache
def _render_page(path: Path, language: str) -> str:
    source = path.read_text(encoding="utf-8")
    page_texts: list[str] = []

    def translate_text(text: str) -> str:
        page_texts.append(load_catalogue(language).pgettext(PAGE_CONTEXT, text))
        return page_texts[-1]

    translated_html = replace_texts(source, translate_text)
    options = "".join(
        f'<option value="{code}" lang="{code}"{" selected" * (code == language)}>'
        f"{escape(name)}</option>"
        for code, name in LANGUAGES.items()
    )
    catalogue = {**get_script_translations(language), "page": page_texts}
    texts = escape(json.dumps(catalogue, ensure_ascii=False))
    return (
        translated_html.replace('<html lang="en">', f'<html lang="{language}">')
        .replace("<!-- languages -->", options)
        .replace("</head>", f'  <meta name="texts" content="{texts}">\n</head>')
    )


def get_script_translations(language: str) -> dict[str, Any]:
    """Return the script texts and the plural form table of `language`.

    gettext has no public API to list a catalogue or to get the plural form of a count.
    """
    attributes = vars(load_catalogue(language))
    texts = _get_script_texts(load_catalogue(language))
    forms = (
        "".join(str(attributes["plural"](count)) for count in range(_PLURAL_TABLE_SIZE))
        if "plural" in attributes
        else ""
    )
    return {"texts": texts, "forms": forms}


def _get_script_texts(catalogue: NullTranslations) -> dict[str, list[str]]:
    """Return the script texts of `catalogue`, and of its fallbacks, which are the games'."""
    attributes = vars(catalogue)
    texts: dict[str, list[str]] = {}
    # Plural forms are stored in order.
    for key, text in attributes.get("_catalog", {}).items():
        context, _, message = (key if isinstance(key, str) else key[0]).partition("\x04")
        if context == SCRIPT_CONTEXT:
            texts.setdefault(message, []).append(text)
    fallback = attributes["_fallback"]
    return _get_script_texts(fallback) | texts if fallback else texts
