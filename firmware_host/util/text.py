"""Decodes user-supplied files: decks, records, config and labels."""

import json
from os import PathLike
from typing import NamedTuple

lazy import chardet

from firmware_host.locales import _
from firmware_host.util.errors import InputError

# Encodings that editors and spreadsheets write. Rarer ones would only be false positives on short
# lists.
ENCODINGS = """
    utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be ascii cp1250 cp1251 cp1252
    cp1253 cp1254 cp1255 cp1256 cp1257 cp850 cp866 cp874 cp932 cp949 cp950 gb18030 koi8-r mac-roman
"""


class DecodedText(NamedTuple):
    text: str  # with "\n" line ends
    encoding: str

    @property
    def is_encoding_uncertain(self) -> bool:
        """True for legacy code pages, which unlike Unicode encodings cannot be validated."""
        return not self.encoding.startswith(("utf", "ascii"))


def detect_encoding(data: bytes) -> str:
    """Detect a word list's encoding. chardet retains 32 MiB, so the daemon never calls this."""
    detection = chardet.detect(
        data, include_encodings=ENCODINGS.split(), max_bytes=len(data) + 1, compat_names=False
    )
    # chardet returns None for data that starts with a binary magic number, such as "BMW".
    return detection["encoding"] or "utf-8"


def decode_bytes(data: bytes, file: str | PathLike[str] | None, encoding: str) -> DecodedText:
    try:
        return DecodedText(
            _normalize_newlines(data.decode(encoding)).removeprefix("\ufeff"), encoding
        )
    except UnicodeDecodeError as error:
        line = _normalize_newlines(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        cause = _("this is binary data or damaged text: {byte} is not {encoding}").format(
            byte=f"0x{data[error.start]:02X}", encoding=encoding
        )
        raise InputError(cause, file, line) from None
    except LookupError, ValueError:
        cause = _("{name} is not an encoding; try utf-8 or cp1252").format(name=ascii(encoding))
        raise InputError(cause, file) from None


def _normalize_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode_unicode(data: bytes, file: str | PathLike[str] | None, errors: str = "strict") -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a BOM, and normalise line ends to LF."""
    try:
        return _normalize_newlines(data.decode(json.detect_encoding(data), errors))
    except UnicodeDecodeError as error:
        valid_text = error.object[: error.start].decode(json.detect_encoding(data), "replace")
        line = _normalize_newlines(valid_text).count("\n") + 1
        raise InputError(_("this is not UTF-8 text; save it as UTF-8"), file, line) from None
