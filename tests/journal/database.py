"""A data folder's journal as plain SQLite, read and changed past the product's own code."""

import json
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from firstpress.journal.tables import FILE_NAME


def _connected(folder):
    """In its queries, `json_of` opens a body, and `body_of` makes one."""
    db = sqlite3.connect(Path(folder, FILE_NAME))
    db.create_function("json_of", 1, lambda body: zlib.decompress(body).decode())
    db.create_function("body_of", 1, lambda text: zlib.compress(text.encode()))
    return closing(db)


def query(folder, sql, *values):
    with _connected(folder) as db, db:
        return db.execute(sql, values).fetchall()


def script(folder, sql):
    with _connected(folder) as db:
        db.executescript(sql)


def bodies(folder, kind=None):
    """Return each record's JSON, or only those of one kind, game by game and in order."""
    rows = query(
        folder,
        "SELECT json_of(body) FROM records JOIN games ON games.id = game_id"
        " ORDER BY game_id, records.id",
    )
    return [body for (text,) in rows if kind in (None, (body := json.loads(text))["kind"])]
