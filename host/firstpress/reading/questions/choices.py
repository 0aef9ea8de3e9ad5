"""Which choices an answer means: it gives their texts, or their places."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

_BETWEEN = r" ?[,;&|/+] ?| (?:and|ja|et) "
_PLACE_AND_TEXT = re.compile(r"\(?(\w)(?:[.):]| [-–]) ?\(?(.+?)\)?")


def whole_number(cell: str) -> int | None:
    with suppress(ValueError):
        number = float(unicodedata.normalize("NFKC", cell).replace(",", "."))
        # "1,000" is one or a thousand, by the country.
        if number.is_integer() and not re.search(r"[.,]\d{3}$", cell):
            return int(number)
    return None


def amount(cell: str) -> int | None:
    """Read points such as "2", "2 pts" or "$2,000"."""
    bare = re.sub(r"(?i)(?<=\d) ?(p|pts?|points?|marks?|pistettä|piste|[$€£])\.?$", "", cell)
    return whole_number(re.sub(r"^[$€£] ?(\d+)(?:,(\d{3}))?$", r"\1\2", bare))


def by_text(answer: str, choices: Sequence[str]) -> tuple[str, ...]:
    """Read "blue", "B) blue" or "blue; red"."""
    if found := _named(answer, choices):
        return (found,)
    both = _PLACE_AND_TEXT.fullmatch(answer) or re.fullmatch(r"(\w) \((.+)\)", answer)
    if both and (found := _at(both[1], choices)) and found == _named(both[2], choices):
        return (found,)
    several = tuple(_named(part, choices) for part in re.split(_BETWEEN, answer))
    return several if all(several) else ()


def by_place(answer: str, choices: Sequence[str]) -> tuple[str, ...]:
    """Read "2", "b)", "Option 2" or "1, 3". The choices include the empty ones."""
    answer = re.sub(r"(?i)^(option|answer|choice|vaihtoehto|choix)[ _]?(?=\w$)", "", answer)
    if found := _at(answer, choices):
        return (found,)
    # Where the comma is the decimal mark, a spreadsheet keeps "1,3" as the number 1.3.
    parts = re.split(rf"{_BETWEEN}| |(?<=\d)\.(?=\d)", answer.rstrip(",;"))
    several = tuple(_at(part, choices) for part in parts)
    return tuple(dict.fromkeys(several)) if all(several) else ()


def _named(answer: str, choices: Sequence[str]) -> str:
    if answer in choices:
        return answer
    alike = [choice for choice in choices if choice.casefold() == answer.casefold()]
    return alike[0] if len(alike) == 1 else ""


def _at(sign: str, choices: Sequence[str]) -> str:
    sign = sign.strip("().").casefold()
    place = ord(sign) - 96 if re.fullmatch("[a-j]", sign) else whole_number(sign) or 0
    return choices[place - 1] if 0 < place <= len(choices) else ""
