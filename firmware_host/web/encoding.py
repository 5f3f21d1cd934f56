"""Encodes views as JSON."""

import msgspec

from firmware_host.locales import TranslatedText


def _encode_text(value: object) -> str:
    """Convert a `TranslatedText` to `str`, because msgspec rejects subclasses of `str`."""
    if isinstance(value, TranslatedText):
        return str.__str__(value)
    raise NotImplementedError(f"cannot encode a value of type {type(value).__name__}")


_ENCODER = msgspec.json.Encoder(enc_hook=_encode_text)


def encode_json(value: object) -> str:
    return _ENCODER.encode(value).decode()
