"""A data folder's journal as plain SQLite, read and changed past the product's own code."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from firstpress.records.journal.rows import compressed, unpacked
from firstpress.records.journal.tables import FILE_NAME

FORMAT_1 = Path(__file__).with_name("format-1.sql").read_text("utf-8")


def _connected(folder):
    """In its queries, `json_of` opens a body, and `body_of` makes one."""
    db = sqlite3.connect(Path(folder, FILE_NAME))
    db.create_function("json_of", 1, lambda body: unpacked(body).decode())
    db.create_function("body_of", 1, lambda text: compressed(text.encode()))
    return closing(db)


def query(folder, sql, *values):
    with _connected(folder) as db, db:
        return db.execute(sql, values).fetchall()


def script(folder, sql):
    with _connected(folder) as db:
        db.executescript(sql)


def of_format_1(folder, inserts):
    """Make a journal as a release with that format left it."""
    schema = "\n".join(line for line in FORMAT_1.splitlines() if not line.startswith("INSERT"))
    script(folder, f"{schema}\nPRAGMA journal_mode = WAL;\n{inserts}")


def bodies(folder, kind=None):
    """Return each record's JSON, or only those of one kind, game by game and in order."""
    rows = query(
        folder,
        "SELECT json_of(body) FROM records JOIN games ON games.id = game_id"
        " ORDER BY game_id, records.id",
    )
    return [body for (text,) in rows if kind in (None, (body := json.loads(text))["kind"])]
