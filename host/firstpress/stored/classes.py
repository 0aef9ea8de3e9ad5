"""The class lists in the data folder, a file each."""

import hashlib
import re
from pathlib import Path

from msgspec import Struct

from firstpress.contests.draw import MAX_PUPILS
from firstpress.errors import Refusal
from firstpress.reading.classes.roster import MAX_NAME_LENGTH
from firstpress.reading.text import tidy
from firstpress.stored.store import Damaged, Store
from firstpress.words import N_, _

FOLDER = "classes"
MAX_TITLE_LENGTH = 40

_STORE = Store(
    N_("can't save the class list in %(path)s: %(why)s"),
    N_("%(path)s is damaged (%(why)s): mend it, or remove it"),
    by_hand=True,
)


class ClassList(Struct, frozen=True):
    name: str
    pupils: tuple[str, ...]  # two of one name are there twice
    ids: tuple[str, ...] = ()  # by which results know them; where there is none, the name serves


def checked_class(listed: ClassList) -> ClassList:
    """Return a list as it is, or refuse one that no competition could be played with."""
    if not 2 <= len(listed.pupils) <= MAX_PUPILS:
        raise Refusal(
            "a class has 2 to %(most)d pupils, and this list has %(count)d",
            most=MAX_PUPILS,
            count=len(listed.pupils),
        )
    for number, pupil in enumerate(listed.pupils, 1):
        if not tidy(pupil):
            raise Refusal("pupil %(number)d has no name", number=number)
        if len(pupil) > MAX_NAME_LENGTH:
            raise Refusal(
                "pupil %(number)d has a name of over %(most)d letters",
                number=number,
                most=MAX_NAME_LENGTH,
            )
    ids = listed.ids[: len(listed.pupils)]
    for number, who in enumerate(ids, 1):
        if not who.strip() or who in ids[: number - 1]:
            raise Refusal("pupil %(number)d has an empty id, or that of another", number=number)
    if not tidy(listed.name) or len(listed.name) > MAX_TITLE_LENGTH:
        raise Refusal("give the class a name, of up to %(most)d letters", most=MAX_TITLE_LENGTH)
    return listed


def _path(folder: Path, name: str) -> Path:
    """Return a class's file. The digest keeps "5b" and "5B" apart on any file system."""
    hint = "-".join(re.findall("[a-z0-9]+", name.lower()))[:24]
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:12]
    return folder / FOLDER / f"class-{hint}-{digest}.json"


def read_classes(folder: Path) -> tuple[dict[str, ClassList], list[str]]:
    """Return the lists by their names, and what is wrong with each file that can't be read."""
    lists: dict[str, ClassList] = {}
    paths: dict[str, Path] = {}
    troubles = []
    for path in sorted((folder / FOLDER).glob("*.json")):
        try:
            each = _read(path)
        except Refusal as refusal:
            troubles.append(str(refusal))
            continue
        # Of two files with one class, the one that changes are saved in counts.
        unused = paths.get(each.name)
        if unused and path != _path(folder, each.name):
            unused = path
        else:
            lists[each.name], paths[each.name] = each, path
        if unused:
            trouble = _("%(path)s is not used: another file has a class of that name", path=unused)
            troubles.append(trouble)
    return lists, troubles


def _read(path: Path) -> ClassList:
    listed = _STORE.read(path, ClassList)
    try:
        return checked_class(listed)
    except Refusal as refusal:
        raise Damaged(_STORE.damaged, path=path, why=refusal) from refusal


def class_names(folder: Path) -> list[str]:
    return list(read_classes(folder)[0])


def save_class(folder: Path, each: ClassList) -> None:
    _STORE.write(_path(folder, each.name), each)


def delete_class(folder: Path, name: str) -> None:
    """Remove the list, with any copy of it and any draft that a power cut left."""
    own = _path(folder, name)
    for path in list((folder / FOLDER).glob("*")):
        if path.stem == own.stem or _holds(path, name):
            _STORE.write(path, None)


def delete_classes(folder: Path) -> None:
    """Remove every list, also those that are too damaged to tell their names."""
    for path in list((folder / FOLDER).glob("*")):
        if path.suffix == ".json" or path.name.startswith("class-"):
            _STORE.write(path, None)


def _holds(path: Path, name: str) -> bool:
    try:
        return _STORE.read(path, ClassList).name == name
    except Refusal:
        return False
