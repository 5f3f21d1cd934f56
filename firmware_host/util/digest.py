"""The hash function for PINs, cookies and deck file names."""

lazy import hashlib  # loads 3.6 MiB of OpenSSL, which most sessions never need


def compute_sha256(text: str) -> str:
    """Return the hexadecimal SHA-256 digest of `text`."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
