"""Takes games out of the journal, and leaves none of their bytes in its files.

When SQLite moves rows between pages, it can leave copies behind. Records are only ever appended and
so never move: one game's are overwritten where they lie. The small tables are written anew.
"""

import sqlite3
from collections.abc import Iterable

import msgspec

from firstpress.errors import Refusal
from firstpress.records.archive import Scope
from firstpress.records.journal.rows import UNREADABLE, unpacked
from firstpress.records.journal.tables import FILE_NAME
from firstpress.table.events import Belongs
from firstpress.words import _

_ITS_GAMES = "SELECT id FROM games WHERE id = ?1 OR part_of = ?1"


def unfinished_of(db: sqlite3.Connection) -> Belongs | None:
    """Return whose the game is that is kept for resuming. A damaged one is nobody's."""
    if not db.execute("SELECT 1 FROM unfinished").fetchone():
        return None
    try:
        [(body,)] = db.execute("SELECT CAST(body AS BLOB) FROM unfinished WHERE part = 'belongs'")
        return msgspec.json.decode(unpacked(body), type=Belongs)
    except UNREADABLE:
        return Belongs()


def covers(db: sqlite3.Connection, scope: Scope, belongs: Belongs) -> bool:
    """Tell whether deleting the scope takes any of these games, or their class."""
    if not scope.game:
        return scope.event in (None, belongs.event)
    keys = db.execute(f"SELECT key FROM games WHERE id IN ({_ITS_GAMES})", (scope.game,))
    return any(key in belongs.keys for (key,) in keys.fetchall())


def erase(db: sqlite3.Connection, scope: Scope, also: Iterable[int] = ()) -> str:
    """Delete the scope's games and those of `also`. Return why traces may be left, if they may."""
    for setting in ("secure_delete = ON", "synchronous = FULL", "temp_store = MEMORY"):
        db.execute(f"PRAGMA {setting}")
    try:
        with db:
            db.execute("BEGIN IMMEDIATE")
            if (belongs := unfinished_of(db)) and covers(db, scope, belongs):
                db.execute("DELETE FROM unfinished")
            if scope.game:
                _erase_games(db, [scope.game, *also])
            else:
                db.execute(f"DELETE FROM games WHERE {scope.where}", scope._asdict())
                for table in ("records", "players"):
                    db.execute(f"DELETE FROM {table} WHERE game_id NOT IN (SELECT id FROM games)")
    except sqlite3.Error as error:
        raise Refusal(
            "nothing could be deleted (%(reason)s): to be rid of all games, stop First Press,"
            " and remove %(file)s* from the data folder",
            reason=error,
            file=FILE_NAME,
        ) from error
    trouble = ""
    try:
        if not scope.game:
            db.execute("PRAGMA temp_store = DEFAULT")
            db.execute("VACUUM")
    except sqlite3.Error as error:
        trouble = str(error)
    if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        trouble = _("another program is reading it")
    return trouble


def _erase_games(db: sqlite3.Connection, ids: Iterable[int]) -> None:
    games = [row for each in ids for row in db.execute(_ITS_GAMES, (each,)).fetchall()]
    db.executemany("UPDATE records SET body = zeroblob(length(body)) WHERE game_id = ?", games)
    db.executemany("DELETE FROM players WHERE game_id = ?", games)
    db.executemany("DELETE FROM games WHERE id = ?", games)
    for table in ("players", "unfinished"):
        db.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
        db.execute(f"DELETE FROM {table}")
        db.execute(f"INSERT INTO {table} SELECT * FROM kept")
        db.execute("DROP TABLE kept")
