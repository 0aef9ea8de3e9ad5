"""The buttons that rule on a call. Each call has its own, so that none lands on the next."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from firstpress.claims.call import Word
from firstpress.claims.heard_call import stage_of
from firstpress.claims.styles import Terms
from firstpress.table import items
from firstpress.table.menu import Item
from firstpress.table.seats import Viewer
from firstpress.words import _


def rulings(word: Word, viewer: Viewer, now_ns: int) -> list[Item]:
    rule, about = partial(word.take, now_ns=now_ns), word.given_ns
    found = items.right_and_wrong(
        word.seat, lambda right: rule("right" if right else "wrong"), about
    )
    other = Item(f"next:{word.seat}", _("Next card"), partial(rule, "next"), about=about)
    found.append(replace(other, repeats=True, role="next"))
    for at, move in enumerate(word.moves if viewer.role == "referee" else ()):
        right = partial(rule, "right", answer=move)
        found.append(Item(f"answer:{word.seat}:{at}", "", right, about=move))
    return found


def confirming(word: Word, seat: int, terms: Mapping[int, Terms]) -> list[Item]:
    """Return a rival's choices, once the answer is shown at a table with no referee."""
    rivals = {each for each, own in terms.items() if own.person} - {word.seat}
    if word.revealed_ns is None or stage_of(word) == "which" or seat not in rivals - word.doubters:
        return []
    about = (word.given_ns, word.picked)  # Another card has another answer.
    return [
        Item("agree", _("✓ Yes"), partial(word.take, "right", word.given_ns), about=about),
        Item("deny", _("✗ No"), partial(word.deny, seat, rivals), about=about),
    ]
