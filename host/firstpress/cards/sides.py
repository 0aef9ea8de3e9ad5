"""What a symbol shows. It is one string, and a pair has two sides with a bar between them."""

import re
import unicodedata

from firstpress.cards.symbols import PICTURES
from firstpress.words import pgettext

BAR = "|"

# Kinds that can't be used are here too, so that they are refused and not drawn as words.
_FILE_NAME = re.compile(r"(?i).+\.(png|jpe?g|gif|webp|bmp|tiff?|avif|hei[cf]|svg)")


def sides(symbol: str) -> tuple[str, ...]:
    """Return one side, or a pair's two. Each is a word, an emoji, a built-in name or a file's."""
    parts = tuple(symbol.split(BAR))
    return parts if len(parts) == 2 and all(parts) else (symbol,)


def side_of(symbol: str, turn: int) -> str:
    """Return a pair's first side on even turns, and its second on odd ones."""
    both = sides(symbol)
    return both[turn % len(both)]


def is_file_name(side: str) -> bool:
    return bool(_FILE_NAME.fullmatch(side))


def is_picture(side: str) -> bool:
    """Tell whether a side is a file, a built-in picture or an emoji, and so can't be spelt."""
    is_emoji = not any(map(str.isalnum, side)) and unicodedata.category(side[0]) == "So"
    return is_emoji or side in PICTURES or is_file_name(side)


def as_word(side: str) -> str:
    """Return the side that shows these letters, though they may be a built-in picture's name."""
    return f"[{side}]" if side in PICTURES else side


def wording(side: str) -> str:
    """Return a word's letters, or a picture's name as one would say it."""
    if is_file_name(side):
        return side.rpartition(".")[0].replace("_", " ")
    if side in PICTURES:
        return pgettext("symbol", side)
    return side[1:-1] if as_word(side[1:-1]) == side != side[1:-1] else side


def spoken(symbol: str) -> str:
    """Return a symbol as plain text, such as "owl = pöllö".

    A picture's file is named only if there is no other side to go by.
    """
    said = [side for side in sides(symbol) if not is_file_name(side)] or sides(symbol)
    return " = ".join(dict.fromkeys(map(wording, said)))


def look(side: str) -> str:
    """Return something that is equal for two sides that are drawn the same."""
    if side in PICTURES:
        return chr(int(PICTURES[side].code, 16))
    return side.casefold() if is_file_name(side) else wording(side).replace("\ufe0f", "")
