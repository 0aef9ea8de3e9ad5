"""A file's text, however it was saved."""

import re
import unicodedata

from firstpress.errors import Refusal
from firstpress.system.disk import check_size

MAX_TEXT_BYTES = 1_000_000

# Marks of byte order, of direction and of possible breaks, and the end of a DOS file.
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\xad\x1a\u200e\u200f\u202a-\u202e]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")  # but white space


def decode(name: str, data: bytes, most: int = MAX_TEXT_BYTES) -> str:
    """Return the text, with equal-looking letters and line ends made equal."""
    from bs4 import UnicodeDammit  # only once there is a file: it is large

    check_size(name, data, most)
    read = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = _INVISIBLE.sub("", re.sub("\r\n?", "\n", read.unicode_markup or ""))
    if text and read.contains_replacement_characters:
        raise Refusal("%(name)s is not plain text: save it as xlsx, or as CSV in UTF-8", name=name)
    if control := _CONTROL.search(text):
        raise Refusal(
            "%(name)s is not plain text, as row %(row)s has a control character: save it as xlsx,"
            " or as CSV in UTF-8",
            name=name,
            row=text.count("\n", 0, control.start()) + 1,
        )
    return unicodedata.normalize("NFC", text)


def tidy(cell: str) -> str:
    """Return the text on one line, with nothing in it that can't be seen."""
    visible = _CONTROL.sub("", _INVISIBLE.sub("", cell))
    return " ".join(unicodedata.normalize("NFC", visible).split())
