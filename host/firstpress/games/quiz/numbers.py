"""Numbers as people type them, in the table's language."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from firstpress.errors import Refusal
from firstpress.words import decimal, grouped, language, signed

MOST_DIGITS = 24  # which `Decimal` holds exactly

_TYPED = re.compile(r"([-+]?) ?([0-9.,](?:[0-9.,' ]*[0-9])?)\.? ?([^0-9]*)")
_PLAIN = re.compile(r"(-?[0-9]{1,12}(?:\.[0-9]{1,12})?)(?: ([^0-9]+))?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(?:\1[0-9]{3})*")
# By the power of ten that they stand for, in English, Finnish and French.
_MULTIPLIERS = {
    3: "k|t|thousands?|grand|tuh|tuhat(ta)?|tonnia?|milles?|milliers?",
    6: "m|mn|mln|mio|mill?|millions?|milj|miljoonaa?|miltsiä?",
    9: "b|bn|bln|bill?|billions?|mrd|miljardia?|mds?|mrds|milliards?",
    12: "tn|trn|trillions?|bilj|biljoonaa?",
}


class TypedNumber(NamedTuple):
    numbers: tuple[Decimal, ...]  # that the text may mean
    sure: bool
    unit: str = ""  # whatever follows the digits


def read_number(text: str) -> TypedNumber:
    """Return the numbers that a guess may mean. Words after the digits leave it in doubt.

    "3 m" may be metres or millions, and "3 million" may answer "How many million?" with 3.
    """
    written = _read_digits(text)
    powers = (*_powers(written.unit), 0)
    numbers = (number.scaleb(power) for power in powers for number in written.numbers)
    return written._replace(numbers=tuple(dict.fromkeys(numbers)))


def _powers(unit: str) -> list[int]:
    """Return the powers of ten that the first word after a number may stand for."""
    word = re.split(r"\W", unit.casefold())[0]
    if word in ("billion", "billions") and language() == "fr":
        return [9, 12]  # A French billion is a million millions.
    return [power for power, words in _MULTIPLIERS.items() if re.fullmatch(words, word)]


def _read_digits(text: str) -> TypedNumber:
    """Return what the digits may mean by themselves."""
    # Before the text is normalised, which would turn 10² into 102.
    has_odd_digits = re.search(r"\d[²³¹⁰-⁹¼-¾⅐-⅞]", text)
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    found = _TYPED.fullmatch(re.sub("[−–]", "-", text).replace("’", "'"))
    if has_odd_digits or not found or not 0 < sum(map(str.isdigit, found[2])) <= MOST_DIGITS:
        return TypedNumber((), sure=False)
    sign, digits, unit = found.groups()
    own = decimal(".")
    native, foreign = _with_mark(digits, own), _with_mark(digits, "," if own == "." else ".")
    if native is None or foreign is None or native == foreign:
        # Where the comma groups digits, "1,5" may as well be a slip for 15 or 1,500.
        sure = native is not None or own == "," or digits.count(".") > 1
    elif own in digits:
        sure = not digits.endswith("000")  # Nobody types three zeros as decimals.
    else:
        sure = grouped(1000)[1] in digits
    numbers = dict.fromkeys(Decimal(sign + each) + 0 for each in (native, foreign) if each)
    is_settled = bool(numbers) and sure and not unit
    return TypedNumber(tuple(numbers)[: 1 if sure else 2], is_settled, unit)


def _with_mark(digits: str, mark: str) -> str | None:
    """Return the number, if this can be its decimal mark."""
    whole, _mark, decimals = digits.partition(mark)
    if not re.fullmatch("[0-9]*", decimals):
        return None
    if not (re.fullmatch("[0-9]*", whole) or _GROUPED.fullmatch(whole)):
        return None
    return f"{re.sub('[^0-9]', '', whole) or 0}.{decimals}0"


def plain(number: Decimal) -> str:
    return f"{number.normalize():f}"


def is_number(answer: str) -> bool:
    """Tell whether an answer is a number with any unit, unlike "7-Eleven"."""
    numbers, _sure, unit = _read_digits(answer)
    is_name = unit.startswith((":", "-", "'"))
    return bool(_PLAIN.fullmatch(answer) or (numbers and not is_name))


def plain_number(answer: str) -> str:
    """Return a question's answer as it is stored: with a decimal point, and then any unit."""
    if _PLAIN.fullmatch(answer):
        return answer
    numbers, _sure, unit = _read_digits(answer)
    if len(numbers) > 1:
        raise Refusal(
            "the answer '%(answer)s' can be read as two numbers: write %(one)s or %(other)s",
            answer=answer,
            one=plain(numbers[0]),
            other=plain(numbers[1]),
        )
    if not numbers:
        raise Refusal("the answer '%(answer)s' is not a number", answer=answer[:40])
    return f"{plain(numbers[0])} {unit}".strip()


def distance(guess: str, answer: str) -> Fraction:
    """Return exactly how far a guess is from a stored answer, in that answer's unit.

    "5.6 million" is guessed both as 5.5 and as 5500000. The guess's size shows which it is.
    """
    digits, _space, unit = answer.partition(" ")
    right, guessed = Fraction(digits), Fraction(guess)
    if right and guessed:
        scaled = (guessed / 10**power for power in (0, *_powers(unit)))
        guessed = min(scaled, key=lambda each: max(abs(each / right), abs(right / each)))
    return abs(guessed - right)


def shown(stored: str) -> str:
    """Write a stored number in the table's language. Four digits, as of a year, stay together."""
    digits, space, unit = stored.partition(" ")
    whole, point, decimals = digits.lstrip("-").partition(".")
    whole = grouped(int(whole)) if len(whole) > 4 else whole
    sign = "-" if digits.startswith("-") else ""
    return signed(sign) + whole + decimal(point) + decimals + space + unit
