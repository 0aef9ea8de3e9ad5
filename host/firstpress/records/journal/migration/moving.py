"""Puts a converted journal in place of the old one, whatever stops that on the way.

The new one is written as a draft, and renamed once it is whole. Only then is the old one wiped.
"""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from firstpress.errors import Refusal
from firstpress.records.journal import tables
from firstpress.records.journal.lock import FolderLock
from firstpress.records.journal.migration.copying import converted
from firstpress.system.disk import cause, database_cause, wipe

_DRAFT, _WHOLE, _DAMAGED = "journal.new", "journal.ready", "journal.damaged"
_BESIDE = ("-wal", "-journal", "-shm", "")  # SQLite's logs must not outlast its main file.


def migrate(folder: Path) -> None:
    """Bring the journal up to date, if it has format 1 or its migration was cut off."""
    path = folder / tables.FILE_NAME
    try:
        if (folder / _WHOLE).exists() or _is_old(path):
            with closing(FolderLock(folder)):
                if not (folder / _WHOLE).exists() and _is_old(path):
                    _write_new(folder, path)
                _swap(folder, path)
    except (OSError, sqlite3.Error) as error:
        why = cause(error) if isinstance(error, OSError) else database_cause(error, folder)
        raise Refusal(
            "can't bring the journal %(path)s up to date: %(why)s; nothing is lost",
            path=path,
            why=why,
        ) from error


def wipe_leftovers(folder: Path) -> None:
    """Wipe the copies that no deletion of games can reach."""
    for path in [folder / _DRAFT, *folder.glob(f"{_DAMAGED}*")]:
        wipe(path)


def _opened(path: Path) -> sqlite3.Connection:
    """Open a journal to read, with what a kill has left in its log, and change neither."""
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1&mode=ro"
    return sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True, isolation_level=None)


def _is_old(path: Path) -> bool:
    try:
        with closing(_opened(path)) as db:
            return tables.format_of(db, path) == 1
    except sqlite3.Error:
        return False  # Whoever opens it says why.


def _write_new(folder: Path, path: Path) -> None:
    draft = folder / _DRAFT
    wipe(draft)
    draft.touch(0o600)
    try:
        with closing(_opened(path)) as old:
            new, is_whole = converted(old, str(draft), folder)
        new.close()
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        for ending in () if is_whole else ("", "-wal"):  # Somebody may yet rescue more of it.
            if (own := Path(f"{path}{ending}")).exists():
                with own.open("rb") as file, (folder / f"{_DAMAGED}{ending}").open("wb") as copy:
                    shutil.copyfileobj(file, copy)
                    copy.flush()
                    os.fsync(copy.fileno())
    except BaseException:
        wipe(draft)
        raise
    draft.replace(folder / _WHOLE)
    _flush(folder)


def _swap(folder: Path, path: Path) -> None:
    if (folder / _WHOLE).exists():
        for ending in _BESIDE:
            wipe(Path(f"{path}{ending}"))
        _flush(folder)
        (folder / _WHOLE).replace(path)
        _flush(folder)


def _flush(folder: Path) -> None:
    """Keep the order of renames through a power cut. Windows can't open a folder."""
    if sys.platform != "win32":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
