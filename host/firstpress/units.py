"""Time is whole nanoseconds everywhere, on the host's clock unless its type says otherwise."""

from typing import NewType

from firstpress.words import decimal

US = 1_000
MS = 1_000_000
SECOND = 1_000_000_000

PadNs = NewType("PadNs", int)
"""Nanoseconds on the clock of a pad or a page. Only `timing.clock` relates them to the host's."""


def duration(ns: int) -> str:
    """Write a length of time for people, to about three digits."""
    for unit, name in ((SECOND, "s"), (MS, "ms")):
        if ns >= unit * 0.9995:
            return decimal(f"{ns / unit:{'.3g' if ns < 999 * unit else '.0f'}} {name}")
    return decimal(f"{ns / US:{'.3g' if ns >= 10 * US else '.1f'}} µs")


def roughly(ns: int) -> str:
    """Write a margin for the players, in seconds where that takes no more than three decimals."""
    if ns < MS:
        return duration(ns)
    return decimal(f"{ns / SECOND:{'.1g' if ns < 0.95 * SECOND else '.1f'}} s")
