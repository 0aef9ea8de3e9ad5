"""Open Trivia DB's JSON, and other lists of objects whose keys could be a table's headings."""

import base64
import html
import json
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, unquote_plus

from firstpress.errors import Refusal
from firstpress.reading.questions.columns import role_of
from firstpress.reading.questions.found import Found, sheet_of_found
from firstpress.reading.sheets import Sheet
from firstpress.words import _

_IN_BASE64 = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")  # "multiple" and "boolean"
_SPREAD = {"choices": "choice", "alternatives": "also"}


def trivia_json(name: str, text: str) -> Sheet | None:
    if not re.match(r'\s*(\[\s*)?\{\s*"', text):
        return None
    try:
        found = _objects(text)
        questions = [_found(number, each) for number, each in enumerate(found, 1)]
    except (ValueError, RecursionError) as error:
        raise Refusal("%(name)s is damaged JSON: %(why)s", name=name, why=error) from error
    if not any("question" in each.cells for each in questions):
        raise Refusal("%(name)s is JSON, but holds no list of questions", name=name)
    return sheet_of_found(name, "JSON", questions)


def _objects(text: str) -> list[Any]:
    """Return the questions' objects, also of several answers that were saved one after another."""
    found, text = [], text.strip()
    while text:
        whole, end = json.JSONDecoder(parse_float=str).raw_decode(text)
        if isinstance(whole, dict):
            whole = whole.get("results", whole.get("questions", [whole]))
        found += whole if isinstance(whole, list) else [whole]
        text = text[end:].lstrip()
    return found


def _found(number: int, found: Any) -> Found:
    if not isinstance(found, dict):
        return Found(number, {"": str(found)}, _("it is no question"))
    decoded = _decoder(found)
    cells: dict[str, str | list[str]] = {}
    for key, value in found.items():
        role = "" if key == "type" else role_of(key)
        values = value if isinstance(value, list) else [value]
        if any(isinstance(each, dict | list) for each in values):
            continue
        role = _SPREAD.get(role, role) if isinstance(value, list) else role
        texts = [decoded(str(each)) for each in values if each is not None]
        cells[role] = [*cells.get(role, ()), *texts]
    return Found(number, cells)


def _decoder(found: dict[str, Any]) -> Callable[[str], str]:
    """Return a decoder for the texts. The service has four encodings, and doesn't say which."""
    if "incorrect_answers" not in found:
        return str
    if found.get("type") in _IN_BASE64:
        return lambda text: base64.b64decode(text).decode()
    question = str(found.get("question"))
    if " " not in question and re.search(r"%[0-9A-F]{2}|\w\+\w+\+", question):
        return unquote if "%20" in question else unquote_plus
    return html.unescape
