"""A list while it is being read. Each guess about it gives way to a person's correction."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from firstpress.errors import Refusal
from firstpress.reading.headers import column_label, is_under_header, plain
from firstpress.reading.readings import Column, Corrections, Doubt, Line, ListReading, shortened
from firstpress.reading.sheets import Row, Sheet
from firstpress.words import _, listed

_Entry = TypeVar("_Entry")

_SHOWN_CELLS = 12_000
_SHOWN_LETTERS = 90
_ERRORS = re.compile(r"#(N/A|[A-ZÄÖÉ/0]{3,}[!?]|PUUTTUU)")
_TOTAL = re.compile(r"(grand )?totals?|totaux|sum|yhteensa|summa|effectif( total)?")


class Listing:
    def __init__(
        self,
        sheets: Sequence[Sheet],
        header_of: Callable[[Sheet], Row | None],
        corrections: Corrections,
        likeliest: int | None = None,
    ) -> None:
        """Choose a sheet: the `likeliest`, or else the first with a header, or else the first."""
        self.corrections = corrections
        self._ways = tuple(sheet.label for sheet in sheets)
        if likeliest is None:
            headed = (at for at, sheet in enumerate(sheets) if not sheet.roles and header_of(sheet))
            likeliest = next(headed, 0)
        way = corrections.way
        self._way = way if way is not None and way < len(sheets) else likeliest
        self.whole = self.sheet = sheets[self._way]  # `sheet` has only the rows that are still in
        self.header = guess = None if self.whole.roles else header_of(self.whole)
        if corrections.header is not None:
            self.header = next((r for r in self.whole.rows if r.number == corrections.header), None)
        self._corrected = self._way != likeliest or self.header != guess
        self.notes = list(self.whole.notes)
        self.fault = ""
        self.columns: defaultdict[str, list[int]] = defaultdict(list)  # by role
        self._roles: Mapping[str, str] = {}
        self._guess: Mapping[int, str] = {}
        self._doubts: list[Doubt] = []
        self._unlikely: dict[int, str] = {}  # rows that a tick takes in again
        self._unusable = dict(self.whole.odd)
        self.leave_out(self.above_header(), _("it is a title"))
        if self.header:
            self._check_below(self.header)

    def above_header(self) -> list[Row]:
        return [row for row in self.whole.rows if self.header and row.number < self.header.number]

    def _check_below(self, header: Row) -> None:
        rows = [row for row in self.sheet.rows if row.number > header.number]
        headings = [plain(cell) for cell in header.filled]
        again = [
            row
            for row in rows
            if len(row.filled) == len(headings)
            and all(plain(cell) == word for cell, word in zip(row.filled, headings, strict=True))
        ]
        if len(headings) > 1:  # as where a second class follows under its own title
            starts = {row.number for row in again}
            titles = (a for a, b in pairwise(rows) if len(a.filled) == 1 and b.number in starts)
            self.leave_out(titles, _("it is a title"))
        again += (row for row in rows[:1] if is_under_header(row))
        self.leave_out(again, _("it is a part of the header"))

    def _why(self, row: Row) -> str:
        tick = self.corrections.ticks.get(row.number)
        if tick is False:
            return _("you have unticked it")
        unlikely = "" if tick else self._unlikely.get(row.number)
        return unlikely or self._unusable.get(row.number, "")

    def leave_out(self, rows: Iterable[Row], why: str) -> None:
        """Leave out rows that seem to be no entries, unless they have been ticked."""
        for row in rows:
            self._unlikely.setdefault(row.number, why)
        self._narrow()

    def reject(self, reasons: Mapping[int, str]) -> None:
        """Leave out rows that can't be used."""
        self._unusable |= reasons
        self._narrow()

    def _narrow(self) -> None:
        kept = (row for row in self.sheet.rows if row is not self.header and not self._why(row))
        self.sheet = replace(self.sheet, rows=tuple(kept))

    def leave_out_titles(self, is_title: Callable[[Row], bool]) -> None:
        rows = self.sheet.rows
        start = next((at for at, row in enumerate(rows) if not is_title(row)), 0)
        self.leave_out(rows[:start], _("it is a title"))

    def leave_out_total(self) -> None:
        for row in self.sheet.rows[-1:]:
            if _TOTAL.fullmatch(re.sub(r" \d.*", "", plain(" ".join(row.filled)))):
                self.leave_out([row], _("it is a total"))

    def note_apart(self, row: Row) -> None:
        note = _("Row %(row)s stands apart, and may be a title. It is read.", row=row.number)
        self.notes.append(note)

    def label(self, column: int) -> str:
        return column_label(self.header, column)

    def assign(
        self, roles: Mapping[str, str], guesser: Callable[["Listing"], dict[int, str]]
    ) -> None:
        """Give the columns their roles. A correction settles any fault of the guess."""
        guess = dict(enumerate(self.whole.roles)) or guesser(self)  # A format may fix them.
        self._roles, self._guess = {role: _(label) for role, label in roles.items()}, guess
        if self.corrections.roles:
            self.fault = ""
        for column, role in {**guess, **self.corrections.roles}.items():
            if role in roles:
                self.columns[role].append(column)

    def need(self, role: str, fault: str) -> None:
        self.fault = self.fault or ("" if self.columns[role] else fault)

    def allow_one(self, *roles: str) -> None:
        for role in roles:
            if len(self.columns[role]) > 1 and not self.fault:
                self.fault = _(
                    "%(columns)s are both taken as “%(role)s”, and only one can be",
                    columns=listed(map(self.label, self.columns[role][:2])),
                    role=self._roles[role],
                )

    def ask(self, key: str, question: str, options: dict[str, str], guess: str = "") -> str:
        """Return the answer to a doubt. With neither that nor a guess, the list has to wait."""
        answer = self.corrections.answers.get(key)
        self._doubts.append(Doubt(key, question, options, answer if answer in options else guess))
        return self._doubts[-1].chosen

    def text(self, row: Row, column: int | None) -> str:
        """Return a cell that is going to be used, unless it is broken."""
        cell, errors = row.cell(column), self.sheet.errors
        is_error = _ERRORS.fullmatch(cell) if errors is None else (row.number, column) in errors
        if is_error:
            raise Refusal("it has the spreadsheet error %(cell)s", cell=cell)
        if self.sheet.mark is not None and cell.startswith('"') and cell.count('"') == 1:
            raise Refusal("it opens a quotation mark that it doesn't close")
        return cell

    def each(self, read: Callable[[Row], _Entry]) -> dict[int, _Entry]:
        """Read every row that is still in. One that `read` refuses is left out, with the cause."""
        if self.fault:
            return {}
        self._check_commas()
        entries, reasons = {}, {}
        for row in self.sheet.rows:
            try:
                entries[row.number] = read(row)
            except Refusal as refusal:
                reasons[row.number] = str(refusal)
        self.reject(reasons)
        return entries

    def _check_commas(self) -> None:
        """Leave out rows whose cells a comma in the text has pushed to the right."""
        width, rows = len(self.header.cells) if self.header else 0, self.sheet.rows
        if self.sheet.mark in (",", ", ") and width > 1 and len({len(r.cells) for r in rows}) > 1:
            self.leave_out(
                (row for row in rows if any(row.cells[width:])),
                _("it has more cells than headings: put text that has a comma in quotation marks"),
            )

    def reading(self, entries: Mapping[int, _Entry]) -> ListReading[_Entry]:
        used, rows = self.whole.used, self.whole.rows
        role_of = {column: role for role, found in self.columns.items() for column in found}
        shown = _SHOWN_CELLS // len(used)

        def line(at: int, row: Row) -> Line:
            cells = [shortened(row.cell(c), _SHOWN_LETTERS) for c in used] if at < shown else []
            text = shortened(" ".join(row.filled[:20]))
            if row is self.header:
                return Line(row.number, text, tuple(cells))
            guess = None if row.number in self._unusable else row.number not in self._unlikely
            return Line(row.number, text, tuple(cells), self._why(row), guess)

        return ListReading(
            self.whole.name,
            self._ways,
            self._way,
            self.header.number if self.header else None if self.whole.roles else 0,
            self._roles,
            tuple(Column(c, role_of.get(c, ""), self._guess.get(c, "")) for c in used),
            tuple(line(at, row) for at, row in enumerate(rows)),
            entries,
            tuple(self.notes),
            tuple(self._doubts),
            self.fault,
            self._corrected or bool(self.corrections.roles or self.corrections.ticks),
            self._layout(role_of),
        )

    def _layout(self, role_of: Mapping[int, str]) -> tuple[str, ...]:
        if self.whole.roles:
            return (_("It is read as: %(format)s.", format=self.whole.label),)
        notes = [_("Row %(row)s is the header.", row=self.header.number)] if self.header else []
        notes += (
            _("%(role)s: %(columns)s.", role=label, columns=", ".join(map(self.label, found)))
            for role, label in self._roles.items()
            if (found := self.columns[role]) and self.whole.width > 1
        )
        # A column is worth naming even if only the rows that couldn't be used have anything in it.
        likely = (row for row in self.whole.rows if row.number not in self._unlikely)
        body = replace(self.whole, rows=tuple(row for row in likely if row is not self.header))
        if unread := [column for column in body.used if column not in role_of]:
            labels = ", ".join(map(self.label, unread))
            notes.append(_("Nothing is read from %(columns)s.", columns=labels))
        return tuple(notes)
