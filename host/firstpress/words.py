"""Text for people, in the table's language. A process has one language at a time.

English is written in the source, and `system/catalogues.py` brings the others.
"""

import gettext
import re
from collections.abc import Iterable

LANGUAGES = {"en": "English"}  # by their codes, each in its own words

_translations = gettext.NullTranslations()
_language = "en"


def use(code: str, translations: gettext.NullTranslations) -> None:
    global _language, _translations
    _language, _translations = code, translations


def language() -> str:
    return _language


def translations() -> gettext.NullTranslations:
    return _translations


def N_(text: str) -> str:
    """Mark a constant for the catalogues. It is passed through `_` where it is shown."""
    return text


def _(text: str, /, **values: object) -> str:
    """Translate, and fill in each %(name)s. The text must be ours: a user's goes in a value."""
    return _translations.gettext(text) % values


def ngettext(one: str, many: str, num: int, /, **values: object) -> str:
    return _translations.ngettext(one, many, num) % {"num": num, **values}


def pgettext(context: str, text: str, /, **values: object) -> str:
    return _translations.pgettext(context, text) % values


def listed(items: Iterable[str]) -> str:
    *most, last = [*items] or [""]
    return _("%(most)s and %(last)s", most=", ".join(most), last=last) if most else last


def decimal(number: str) -> str:
    return number.replace(".", pgettext("decimal mark", "."))


def grouped(number: int) -> str:
    return f"{number:,}".replace(",", pgettext("thousands mark", ","))


def letters(index: int) -> str:
    """Count from 0 as a spreadsheet's columns do: A to Z, then AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def signed(number: object) -> str:
    return str(number).replace("-", "−")


def sentence(text: str) -> str:
    """Give a refusal its capital and its full stop. A file's name at its start stays as it is."""
    text = text if re.match(r"\S*[./\\]\S", text) else text[:1].upper() + text[1:]
    return text if text[-1:] in ".!?" else f"{text}."
