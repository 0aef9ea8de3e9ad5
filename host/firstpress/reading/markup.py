"""The HTML that Anki and Moodle put in their texts."""

import html
import re

_SIGNS = "0123456789+-−=()"
_SHIFTED = {
    "sup": ("^", str.maketrans(_SIGNS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")),
    "sub": ("_", str.maketrans(_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")),
}
_ORDINAL = re.compile("st|nd|rd|th|e|er|re|[eè]me")


def without_html(markup: str) -> str:
    """Return the text. A power stays one: two cubed must not read as 23."""
    from bs4 import BeautifulSoup  # only once there is a file: it is large

    spaced = re.sub(r"(?i)</?(br|div|p|li|tr|td|hr)\b", r" \g<0>", markup)
    soup = BeautifulSoup(f"<span>{spaced}</span>", "html.parser")
    for tag in reversed(soup.find_all(list(_SHIFTED))):
        (mark, small), text = _SHIFTED[tag.name], tag.get_text().strip()
        if set(text) <= set(_SIGNS):
            tag.string = text.translate(small)
        elif not _ORDINAL.fullmatch(text):
            tag.string = mark + (text if len(text) == 1 else f"({text})")
    return soup.get_text()


def picture_in(markup: str) -> str:
    found = re.search(r"""<img[^<>]* src=["']?([^"'<>]+)""", markup)
    return html.unescape(found[1]) if found else ""
