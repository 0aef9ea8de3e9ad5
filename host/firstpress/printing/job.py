"""Printing in a process of its own.

In the table's process, the layout would compete with verdicts for Python's lock, and Typst would
stay in its memory.
"""

import asyncio
import sys

from msgspec import msgpack

from firstpress.cards.deck import Deck
from firstpress.errors import Refusal
from firstpress.printing.paper import Printing
from firstpress.system.catalogues import speak
from firstpress.system.native import library
from firstpress.words import _, language


async def pdf_of(deck: Deck, printing: Printing) -> bytes:
    pipe = asyncio.subprocess.PIPE
    command = sys.executable, "-P", "-m", __name__, language()
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=pipe)
    try:
        answer, _errors = await process.communicate(msgpack.encode((deck, printing)))
    finally:
        if process.returncode is None:
            process.kill()
    if process.returncode:
        raise Refusal("printing stopped short, perhaps for want of memory or disk space")
    pdf_or_cause: bytes | str = msgpack.decode(answer)
    if isinstance(pdf_or_cause, str):
        raise Refusal(pdf_or_cause)
    return pdf_or_cause


def printed(deck: Deck, printing: Printing) -> bytes:
    for module in ("typst", "PIL.Image"):
        library(module, _("printing"))
    from firstpress.printing.pdf import deck_pdf

    return deck_pdf(deck, printing)


def _answer(job: bytes) -> bytes | str:
    try:
        return printed(*msgpack.decode(job, type=tuple[Deck, Printing]))
    except Refusal as refusal:
        return str(refusal)


if __name__ == "__main__":
    speak(sys.argv[1])
    sys.stdout.buffer.write(msgpack.encode(_answer(sys.stdin.buffer.read())))
