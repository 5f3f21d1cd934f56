"""Babel message extractors for Python, HTML and JavaScript."""

import ast

from babel.messages.extract import extract_javascript

from firmware_host.locales import PAGE_CONTEXT, SCRIPT_CONTEXT
from firmware_host.web.page_translation import replace_texts

TRANSLATOR_TAG = "Translators:"


def extract_python_messages(file, keywords, comment_tags, options):
    """Extract calls with `ast`, because Babel and xgettext miss calls inside f-strings."""
    source = file.read().decode()
    lines, messages = source.split("\n"), []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name(name), [ast.Constant(str()), *_] as arguments) if (
                name in keywords
            ):
                strings = [
                    argument.value if isinstance(argument, ast.Constant) else None
                    for argument in arguments
                ]
                _, _, comment = lines[node.lineno - 2].partition(f"# {TRANSLATOR_TAG} ")
                messages.append((node.lineno, name, strings, [comment] if comment else []))
    return sorted(messages, key=lambda message: message[0])


def extract_html_messages(file, keywords, comment_tags, options):
    messages = []
    replace_texts(file.read().decode(), lambda text: messages.append(text) or text)
    return [(index, "pgettext", [PAGE_CONTEXT, text], []) for index, text in enumerate(messages, 1)]


def extract_javascript_messages(file, keywords, comment_tags, options):
    options = {**options, "parse_template_string": True}
    for line, name, strings, comments in extract_javascript(
        file, keywords, [TRANSLATOR_TAG], options
    ):
        strings = [strings] if isinstance(strings, str) else list(strings)
        comments = [comment.removeprefix(TRANSLATOR_TAG).strip() for comment in comments]
        if strings and strings[0]:
            yield (
                line,
                {"_": "pgettext", "ngettext": "npgettext"}[name],
                [SCRIPT_CONTEXT, *strings],
                comments,
            )
