"""Quizlet's export, where it is no CSV: it quotes nothing, and may end its rows with semicolons."""

import re

from firstpress.reading.sheets import Sheet, sheet_of

_BETWEEN = ("\t", r",(?=\S)", " - ")


def quizlet(name: str, text: str) -> Sheet | None:
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) == 1:
        cards = [card for card in re.split(r";(?=\S|$)", lines[0].strip()) if card]
        between = next((b for b in _BETWEEN if all(re.search(b, card) for card in cards)), None)
        if len(cards) < 2 or not between:
            return None
    else:
        # A definition's own commas have a space after them, unlike the one that ends the term.
        cards, between = text.split("\n"), _BETWEEN[1]
        if re.search('[\t"=|]', text) or not 0 < sum(", " in line for line in lines) < len(lines):
            return None
        if any(len(re.findall(between, line)) != 1 or re.search(r"\d,\d", line) for line in lines):
            return None
    rows = (re.split(between, card, maxsplit=1) for card in cards)
    return sheet_of(name, enumerate(rows, 1), "Quizlet")
