"""Printing in a process of its own.

In the table's process, the layout would compete with verdicts for Python's lock, and Typst would
stay in its memory.
"""

import asyncio
import subprocess

from firstpress.cards.deck import Deck
from firstpress.errors import Refusal
from firstpress.printing.paper import Printing
from firstpress.system.children import Child, Parent
from firstpress.system.native import library
from firstpress.words import _


async def pdf_of(deck: Deck, printing: Printing) -> bytes:
    child = Child(__name__, stderr=subprocess.DEVNULL)
    try:
        child.send((deck, printing))
        pdf_or_cause: bytes | str | None = await asyncio.wrap_future(child.receive())
    finally:
        await asyncio.wrap_future(child.stop())
    if pdf_or_cause is None:
        raise Refusal("printing stopped short, perhaps for want of memory or disk space")
    if isinstance(pdf_or_cause, str):
        raise Refusal(pdf_or_cause)
    return pdf_or_cause


def printed(deck: Deck, printing: Printing) -> bytes:
    for module in ("typst", "PIL.Image"):
        library(module, _("printing"))
    from firstpress.printing.pdf import deck_pdf

    return deck_pdf(deck, printing)


if __name__ == "__main__":
    table = Parent()
    try:
        table.send(printed(*table.receive()))
    except Refusal as refusal:
        table.send(str(refusal))
