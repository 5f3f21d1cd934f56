"""Decodes a file and strips its markup, preserving line numbers for messages."""

import html
import re

from firmware_host.decks import limits
from firmware_host.decks.importing.job import ImportJob
from firmware_host.locales import N_, _
from firmware_host.util.errors import InputError
from firmware_host.util.text import decode_bytes, detect_encoding
from firmware_host.util.worker_process import run_in_worker

OTHER_FORMAT = re.compile(r"(?i)\s*(<(!doctype|\?xml|html|resources|(word|card)s>)|%PDF-|\{\\rtf)")
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
MOJIBAKE = re.compile("\ufffd|Ã[¡-¿Ÿœ–„]|â€")
CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # around a list copied from a chat or a README

# Slides have front matter on each page.
FRONT_MATTER = re.compile(
    r"(?:\A--- *\n(?:#.*\n)*+|^--- *\n)[a-z][\w-]*:.*\n(?:\w[\w -]*:.*\n|[ #-] .*\n)*+--- *$"
    r"|\A\+\+\+ *\n(?s:.*?)^\+\+\+ *$",
    re.MULTILINE,
)
TAG_ONLY_LINE = re.compile(
    r"^ *</?(div|ul|ol|p|table|section|details|center)\b[^<>\n]*> *$", re.MULTILINE
)
HIDDEN_HTML = re.compile(r"<!--.*?(-->|\Z)|<(style|script)\b.*?(</\2>|\Z)", re.DOTALL)
TAG_OR_IMAGE = re.compile(r"</?[a-zA-Z][^<>]*>|!\[[^\[\]]*\]\([^()\n]*\)")
LINK = re.compile(r"\[([^\[\]\n]+)\]\([^()\n]*\)")
EMPHASIS = re.compile(r"(?<=[ |])(\*{1,3}|_{1,3}|`)([^*_`\s][^*`\n]{0,200}?)\1(?!\w)")
# Also matches a whole table row, which `<br>` must not split.
LINE_BREAK = re.compile(r"^(\|.*)|<br ?/?>", re.MULTILINE)


def extract_text(data: bytes, job: ImportJob) -> str:
    decoded = decode_bytes(data, None, job.options.encoding or _detect_encoding(data))
    text = re.sub("[\x85\u2028\u2029]", "\n", decoded.text.replace("\ufeff", ""))
    text = text.removesuffix("\x1a")  # DOS end-of-file marker
    if OTHER_FORMAT.match(text):
        cause = _(
            "this is a web page, XML, a PDF or rich text; "
            "save the list as plain text, CSV, JSON or xlsx"
        )
        raise InputError(cause, line=1)
    binary_message = _(
        "this is binary data, not text; save the list as plain text, CSV, JSON or xlsx"
    )
    _reject_pattern(CONTROL_CHARACTER, text, binary_message)
    if decoded.is_encoding_uncertain and not job.options.encoding:
        job.guessed_encoding = decoded.encoding
        _reject_pattern(
            MOJIBAKE, text, _("the file mixes UTF-8 with another encoding; save it as UTF-8")
        )
    if not text.strip():
        raise InputError(_("the file is empty"))
    return CODE_FENCE.sub("", text) if "```" in text else text


def _detect_encoding(data: bytes) -> str:
    if len(data) <= limits.MB:
        return detect_encoding(data)
    try:
        return run_in_worker(detect_encoding, data)  # keeps this process's memory use low
    except MemoryError, ChildProcessError, TimeoutError:
        raise InputError(_(limits.TOO_MUCH)) from None


def strip_markdown(text: str, job: ImportJob) -> str:
    """Strip markup if `text` is Markdown or HTML. Otherwise `<b>` and `*` are part of a term."""
    is_markdown = job.suffix in (".md", ".markdown") or FRONT_MATTER.match(text)
    if job.options.separator == "none" or not (is_markdown or TAG_ONLY_LINE.search(text)):
        return text
    job.is_markdown = True
    job.add_guess(N_("Read it as Markdown, without front matter and HTML"))
    text = re.sub(r"</(?:td|th|h\d|p)> ?(?=<[a-z])", "\t", re.sub(r"</(?:li|tr)>(?=.)", "\n", text))
    text = LINE_BREAK.sub(
        lambda match: re.sub("<br ?/?>", " ", match[1]) if match[1] else "\n", text
    )
    for pattern in (FRONT_MATTER, HIDDEN_HTML, TAG_OR_IMAGE):
        text = pattern.sub(lambda match: "\n" * match[0].count("\n"), text)
    return html.unescape(EMPHASIS.sub(r"\2", LINK.sub(r"\1", text)))


def _reject_pattern(pattern: re.Pattern[str], text: str, cause: str) -> None:
    if match := pattern.search(text):
        raise InputError(cause, line=text.count("\n", 0, match.start()) + 1)
