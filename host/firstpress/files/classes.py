"""The class lists in the data folder, a file each."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from firstpress.errors import Refusal
from firstpress.files.disk import cause
from firstpress.files.store import Store
from firstpress.words import N_

FOLDER = "classes"

_STORE = Store(
    1,
    N_("%(path)s is damaged (%(why)s): mend it, or remove it"),
    N_("can't save the class list in %(path)s: %(why)s"),
    by_hand=True,
)


class ClassList(Struct, frozen=True):
    name: str
    pupils: tuple[str, ...]  # two of one name are there twice
    ids: tuple[str, ...] = ()  # by which results know them; where there is none, the name serves


def _path(folder: Path, name: str) -> Path:
    """The digest keeps "5b" and "5B" apart on any file system, whatever else a name holds."""
    hint = "-".join(re.findall("[a-z0-9]+", name.lower()))[:24]
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:12]
    return folder / FOLDER / f"class-{hint}-{digest}.json"


def read_classes(folder: Path) -> tuple[dict[str, ClassList], list[str]]:
    """Return the lists by their names, and what is wrong with each file that can't be read."""
    lists, troubles = {}, []
    for path in sorted((folder / FOLDER).glob("*.json")):
        try:
            each = _STORE.read(path, ClassList)
            lists[each.name] = each
        except Refusal as refusal:
            troubles.append(str(refusal))
    return lists, troubles


def class_names(folder: Path) -> list[str]:
    return list(read_classes(folder)[0])


def save_class(folder: Path, each: ClassList) -> None:
    _STORE.write(_path(folder, each.name), each)


def delete_class(folder: Path, name: str) -> None:
    """Remove the list, with any copy of it and any draft that a power cut left."""
    own = _path(folder, name)
    _delete(folder, lambda path: path.stem == own.stem or _holds(path, name))


def delete_classes(folder: Path) -> None:
    """Remove every list, also those that are too damaged to tell their names."""
    _delete(folder, lambda path: path.suffix == ".json" or path.name.startswith("class-"))


def _delete(folder: Path, is_meant: Callable[[Path], bool]) -> None:
    try:
        for path in list((folder / FOLDER).glob("*")):
            if is_meant(path):
                path.unlink()
    except OSError as error:
        raise Refusal(
            "can't delete %(path)s: %(why)s", path=error.filename, why=cause(error)
        ) from error


def _holds(path: Path, name: str) -> bool:
    try:
        return _STORE.read(path, ClassList).name == name
    except Refusal:
        return False
