"""A quiz as a workbook that reads back the same, in any language."""

import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import IO

from firstpress.games.quiz.questions import Question
from firstpress.records.exports import Cell, Rows, xlsx_bytes


def workbook(questions: Sequence[Question]) -> bytes:
    return xlsx_bytes({"Questions": _rows(questions)})


def archive(questions: Sequence[Question], media: Iterable[Path]) -> IO[bytes]:
    """Return the workbook with its pictures and clips, as a temporary zip file."""
    # Unlike a plain temporary file, this is a true file object on Windows too.
    file = tempfile.SpooledTemporaryFile(max_size=1)  # noqa: SIM115 (the caller closes it)
    with zipfile.ZipFile(file, "w") as packed:
        packed.writestr("questions.xlsx", workbook(questions))
        for path in media:
            packed.write(path, path.name)
    file.seek(0)
    return file


def _padded(texts: Sequence[str], width: int) -> list[str]:
    return [*texts] + [""] * (width - len(texts))


def _rows(questions: Sequence[Question]) -> Rows:
    others = max([1, *(len(each.also) for each in questions)])
    choices = max([4, *(len(each.choices) for each in questions)])
    yield (
        *("No.", "Round", "Kind", "Question", "Answer"),
        *(f"Also right {number}" for number in range(1, others + 1)),
        *ascii_uppercase[:choices],
        *("Points", "Picture", "Clip", "Note", "Part"),
    )
    # With its number in front, a last row about a "Sum" is not taken for a row of totals.
    for number, it in enumerate(questions, 1):
        row: tuple[Cell, ...] = (
            *(number, it.round, it.kind, it.text, it.answer),
            *_padded(it.also, others),
            *_padded(it.choices, choices),
            *(it.points, it.picture and f"{it.picture}.webp", it.clip, it.note, it.part or None),
        )
        yield [None if cell == "" else cell for cell in row]
