"""The class lists in the data folder, a file each. docs/classroom.md describes their format."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec import Struct

from firstpress.errors import Refusal
from firstpress.files.disk import cause, check_format, write_whole
from firstpress.files.text import read_text
from firstpress.words import _

FOLDER = "classes"
FORMAT = 1


class ClassList(Struct, frozen=True):
    name: str
    pupils: tuple[str, ...]  # two of one name are there twice


class _Version(Struct):
    format: int


def _path(folder: Path, name: str) -> Path:
    """The digest keeps "5b" and "5B" apart on any file system, whatever else a name holds."""
    hint = "-".join(re.findall("[a-z0-9]+", name.lower()))[:24]
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:12]
    return folder / FOLDER / f"class-{hint}-{digest}.json"


def _read(path: Path) -> ClassList:
    text = read_text(path)
    try:
        check_format(path, msgspec.json.decode(text, type=_Version).format, FORMAT)
        return msgspec.json.decode(text, type=ClassList)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            _("%(path)s is damaged (%(why)s): mend it, or remove it", path=path, why=error)
        ) from error


def read_classes(folder: Path) -> tuple[dict[str, ClassList], list[str]]:
    """Return the lists by their names, and what is wrong with each file that can't be read."""
    lists, troubles = {}, []
    for path in sorted((folder / FOLDER).glob("*.json")):
        try:
            each = _read(path)
            lists[each.name] = each
        except Refusal as refusal:
            troubles.append(str(refusal))
    return lists, troubles


def class_names(folder: Path) -> list[str]:
    return list(read_classes(folder)[0])


def save_class(folder: Path, each: ClassList) -> None:
    stored = msgspec.json.encode({"format": FORMAT, **msgspec.structs.asdict(each)})
    path = _path(folder, each.name)
    try:
        path.parent.mkdir(exist_ok=True)
        write_whole(path, msgspec.json.format(stored) + b"\n")
    except OSError as error:
        raise Refusal(
            _("can't save the class list in %(path)s: %(why)s", path=path, why=cause(error))
        ) from error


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
            _("can't delete %(path)s: %(why)s", path=error.filename, why=cause(error))
        ) from error


def _holds(path: Path, name: str) -> bool:
    try:
        return _read(path).name == name
    except Refusal:
        return False
