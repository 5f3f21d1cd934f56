"""Builds HTML element by element, so that all text is escaped."""

from html import escape

_VOID_ELEMENTS = ("img", "meta")


class Markup(str):
    """A string that is already HTML. Any other string is escaped when added to an element."""

    __slots__ = ()


def build_tag(name: str, /, *children: str | None, **attributes: object) -> Markup:
    """Build an element. In `attributes`, `class_` means class and `data_seat` means data-seat."""
    attribute_html = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    inner_html = "".join(
        child if isinstance(child, Markup) else escape(child) for child in children if child
    )
    return Markup(
        f"<{name}{attribute_html}>"
        if name in _VOID_ELEMENTS
        else f"<{name}{attribute_html}>{inner_html}</{name}>"
    )
