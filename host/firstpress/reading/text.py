"""A file's text, however it was saved: in any encoding, or as HTML."""

import html
import re
import unicodedata
from functools import lru_cache

from firstpress.errors import Refusal
from firstpress.system.disk import check_size
from firstpress.words import N_

MAX_TEXT_BYTES = 1_000_000

STRESS = (
    "\u2060"  # stands in a document's bold words, or repeated in marked ones, until they are tidied
)

# Others would be mistaken for these in short lists, so only a person chooses them.
_GUESSED = ["utf-8", "utf-16", "gb18030", "cp874", "cp932", "cp949"]
_GUESSED += ["cp1251", "cp1252", "cp1253", "cp1255", "cp1256"]

# Marks of byte order, of direction and of possible breaks, and the end of a DOS file.
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\xad\x1a\u200e\u200f\u202a-\u202e]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")  # but white space
_SIGNS = "0123456789+-−=()"
_SHIFTED = {
    "sup": ("^", str.maketrans(_SIGNS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")),
    "sub": ("_", str.maketrans(_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")),
}
_ORDINAL = re.compile("st|nd|rd|th|e|er|re|[eè]me")


def encoding_of(data: bytes) -> str:
    """Return the likeliest encoding. Western European wins a tie, as in a short French list."""
    from chardet import detect_all  # only once there is a file: it is large

    # Without the line ends, a last "é" would pass for UTF-8 that was cut off.
    ended = data[:MAX_TEXT_BYTES].rstrip(b"\x1a") + b"\n\n"
    found = detect_all(ended, True, max_bytes=len(ended), include_encodings=_GUESSED)
    best = max(found, key=lambda each: (each["confidence"], each["encoding"] == "Windows-1252"))
    return (best["encoding"] or "utf-8").lower()


def decode(name: str, data: bytes, most: int = MAX_TEXT_BYTES, encoding: str = "") -> str:
    """Return the text, with equal-looking letters and line ends made equal."""
    check_size(name, data, most)
    text = data.decode("ascii" if data.isascii() else encoding or encoding_of(data), "replace")
    text = _INVISIBLE.sub("", re.sub("\r\n?", "\n", text))
    if control := _CONTROL.search(text):
        why = N_("%(name)s is not plain text: row %(row)s has a control character")
        raise Refusal(why, name=name, row=text.count("\n", 0, control.start()) + 1)
    return unicodedata.normalize("NFC", text)


@lru_cache(maxsize=256)  # A small workbook can repeat one long text in every cell.
def tidy(cell: str) -> str:
    """Return the text on one line, with nothing in it that can't be seen."""
    visible = _CONTROL.sub("", _INVISIBLE.sub("", cell))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def without_html(markup: str) -> str:
    from bs4 import BeautifulSoup  # only once there is a file: it is large

    spaced = re.sub(r"(?i)</?(br|div|p|li|tr|td|hr)\b", r" \g<0>", markup)
    soup = BeautifulSoup(f"<span>{spaced}</span>", "html.parser")
    for tag in reversed(soup.find_all(list(_SHIFTED))):
        tag.string = shifted(tag.name, tag.get_text())
    return soup.get_text()


def shifted(shift: str, text: str) -> str:
    """Return a superscript or a subscript as plain text: two cubed must not read as 23."""
    (mark, small), bare = _SHIFTED[shift], text.strip()
    if set(bare) <= set(_SIGNS) or _ORDINAL.fullmatch(bare):
        return text.translate(small)
    return text.replace(bare, mark + (bare if len(bare) == 1 else f"({bare})"))


def picture_in(markup: str) -> str:
    found = re.search(r"""<img[^<>]* src=["']?([^"'<>]+)""", markup)
    return html.unescape(found[1]) if found else ""
