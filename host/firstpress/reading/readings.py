"""How a list was read, and what a person can correct in that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from firstpress.errors import Refusal
from firstpress.words import N_, _

Entry = TypeVar("Entry")

_LONGEST_RUN = 3  # of rows that are left out for one reason, and each get a note


@dataclass(frozen=True)
class Corrections:
    """What a person has corrected in a preview. Whatever is not in here is guessed."""

    way: int | None = None  # the place of a sheet among the ways to read the file
    header: int | None = None  # a row's number, or 0 for none
    roles: Mapping[int, str] = field(default_factory=dict)  # by column
    ticks: Mapping[int, bool] = field(default_factory=dict)  # by row
    answers: Mapping[str, str] = field(default_factory=dict)  # by doubt
    spellings: Mapping[int, str] = field(default_factory=dict)  # of names, by row


GUESS = Corrections()


class Doubt(NamedTuple):
    key: str
    question: str
    options: dict[str, str]
    chosen: str  # nothing, while it is open


class Column(NamedTuple):
    number: int
    role: str
    guess: str


class Line(NamedTuple):
    """A row, as a preview shows it."""

    number: int
    text: str  # its beginning
    cells: tuple[str, ...]  # in the reading's columns, shortened
    why: str = ""  # it is left out, if it is
    guess: bool | None = None  # its tick, as guessed; None if no tick could take it in


@dataclass(frozen=True)
class ListReading(Generic[Entry]):
    name: str  # the file's
    ways: tuple[str, ...]
    way: int
    header: int | None  # 0 for none; None where the format can't have one
    roles: Mapping[str, str]  # that a column can have, with their labels
    columns: tuple[Column, ...]
    lines: tuple[Line, ...]
    entries: Mapping[int, Entry]  # by row
    notes: tuple[str, ...]
    doubts: tuple[Doubt, ...]
    fault: str  # why it can't be used as it is, if it can't
    corrected: bool  # whether it differs from what a guess would give
    layout: tuple[str, ...]  # the header and the roles in words, for those who see no table

    def without(self, reasons: Mapping[int, str]) -> "ListReading[Entry]":
        """Leave out rows for reasons that lie outside the file."""
        lines = tuple(
            line._replace(why=reasons[line.number], guess=None) if line.number in reasons else line
            for line in self.lines
        )
        entries = {row: entry for row, entry in self.entries.items() if row not in reasons}
        return replace(self, lines=lines, entries=entries)

    def settled(self) -> tuple[Entry, ...]:
        """Return the entries, unless the reading needs a person first."""
        if self.fault:
            raise Refusal("%(name)s: %(why)s", name=self.name, why=self.fault)
        if not self.entries:
            odd = [line for line in self.lines if line.why and line.guess is None]
            if not odd:
                raise Refusal("%(name)s has no rows that can be used", name=self.name)
            raise Refusal(
                "%(name)s has no rows that can be used. %(why)s",
                name=self.name,
                why=left_out(odd[0].number, odd[0].text, odd[0].why),
            )
        return tuple(self.entries.values())

    @property
    def left_out(self) -> list[str]:
        """The notes on the rows that are left out."""
        notes: list[str] = []
        for why, group in groupby(self.lines, lambda line: line.why):
            run = list(group) if why else []
            if len(run) > _LONGEST_RUN:
                text = N_("Rows %(first)s to %(last)s are left out. Of each: %(why)s.")
                notes.append(_(text, first=run[0].number, last=run[-1].number, why=why))
            else:
                notes += (left_out(line.number, line.text, why) for line in run)
        return notes

    @property
    def all_notes(self) -> tuple[str, ...]:
        return (*self.layout, *self.left_out, *self.notes)


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quote(text: str) -> str:
    return f"'{shortened(text)}'"


def left_out(number: int, text: str, why: str) -> str:
    # Translators: the reason is a text such as "it is a title" or "it has no name".
    return _("Row %(row)s, %(text)s, is left out: %(why)s.", row=number, text=quote(text), why=why)
