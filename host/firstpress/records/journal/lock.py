"""One table to a data folder."""

import contextlib
import sqlite3
from pathlib import Path

from firstpress.errors import Refusal
from firstpress.system.disk import database_cause
from firstpress.words import _


class Running(Refusal):
    """Another process has the folder."""

    address = ""  # of its table, once that is up


class FolderLock:
    """One process's hold on the data folder.

    SQLite's lock works on every system, and ends with its process however that ends.
    """

    def __init__(self, folder: Path) -> None:
        self._note = folder / "running.txt"
        try:
            self._db = sqlite3.connect(folder / "running.lock", timeout=0)
            self._db.execute("PRAGMA journal_mode = OFF")
            self._db.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise Refusal(
                    "can't keep data in %(folder)s: %(why)s",
                    folder=folder,
                    why=database_cause(error, folder),
                ) from error
            self._db.close()
            fault = _("First Press is already running: use that, or choose another --data-dir")
            address = ""
            with contextlib.suppress(OSError, ValueError):
                address = self._note.read_text("utf-8")
                fault = _(
                    "First Press is already running at %(address)s: use that, or choose"
                    " another --data-dir",
                    address=address,
                )
            running = Running(fault)
            running.address = address
            raise running from error
        self._forget()

    def tell(self, address: str) -> None:
        with contextlib.suppress(OSError):
            self._note.write_text(address, "utf-8")

    def close(self) -> None:
        self._forget()
        self._db.close()

    def _forget(self) -> None:
        with contextlib.suppress(OSError):
            self._note.unlink()
