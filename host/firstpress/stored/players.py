"""The names and handicaps that the table remembers between evenings."""

from pathlib import Path

from firstpress.errors import Refusal
from firstpress.stored.store import Damaged, Store, set_aside
from firstpress.table.inputs import Players
from firstpress.words import N_

FILE_NAME = "players.json"

_STORE = Store(N_("can't save the players in %(path)s: %(why)s"))


def load(folder: Path) -> Players:
    path = folder / FILE_NAME
    try:
        return _STORE.read(path, Players) if path.is_file() else Players()
    except Damaged as damage:
        raise Refusal(set_aside(path)) from damage


def is_there(folder: Path) -> bool:
    return (folder / FILE_NAME).exists()


def delete(folder: Path) -> None:
    """Remove the file, with any that was set aside and any draft that a power cut left."""
    for path in list(folder.glob("players.*")):
        _STORE.write(path, None)


def keep(folder: Path, players: Players) -> None:
    _STORE.write(folder / FILE_NAME, players if players.seats else None)
