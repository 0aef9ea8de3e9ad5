"""A file's text, however it was saved."""

import codecs
import unicodedata
from pathlib import Path

from firstpress.errors import Refusal
from firstpress.files.disk import check_size, read_bytes
from firstpress.words import _

MAX_TEXT_BYTES = 1_000_000

# Marks of byte order, of direction and of possible breaks, and the end of a DOS file.
_INVISIBLE = dict.fromkeys(
    map(ord, "\ufeff\u200b\u2060\xad\x1a\u200e\u200f\u202a\u202b\u202c\u202d\u202e")
)


def read_text(path: Path) -> str:
    return decode(str(path), read_bytes(path))


def decode(name: str, data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with equal-looking letters and line ends made equal."""
    check_size(name, data, MAX_TEXT_BYTES)
    advice = _("save it as xlsx, or as CSV in UTF-8")
    try:
        text = _decoded(data).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        raise Refusal("%(name)s is not plain text: %(advice)s", name=name, advice=advice) from None
    text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    if controls := [letter for letter in set(text) if _is_control(letter)]:
        row = text.count("\n", 0, min(map(text.index, controls))) + 1
        raise Refusal(
            "%(name)s is not plain text, as row %(row)s has a control character: %(advice)s",
            name=name,
            row=row,
            advice=advice,
        )
    return text


def tidy(cell: str) -> str:
    """Return the text on one line, with nothing in it that can't be seen."""
    words = unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).split()
    return "".join(letter for letter in " ".join(words) if not _is_control(letter))


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) == "Cc" and not letter.isspace()


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    even, odd = data[::2].count(0), data[1::2].count(0)
    if 20 * max(even, odd) > len(data):
        return data.decode("utf-16-le" if odd > even else "utf-16-be")
    # Line by line, since a file that was added to on another computer may mix the two.
    return "".join(map(_decoded_line, data.splitlines(keepends=True)))


def _decoded_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252")
