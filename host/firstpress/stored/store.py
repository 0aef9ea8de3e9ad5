"""The JSON files of the data folder. Each names its format; docs/formats.md describes them."""

from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from firstpress.errors import Refusal
from firstpress.reading.text import decode
from firstpress.system.disk import CANT_READ, cause, on_disk, read_bytes, write_whole
from firstpress.words import N_, _

DAMAGED = N_("%(path)s is damaged: %(why)s")

_T = TypeVar("_T")


class Damaged(Refusal):
    """The file is there, and is not from a later release, but makes no sense."""


class Store(NamedTuple):
    """One kind of file. Its messages are marked with N_, and take a `path` and a `why`."""

    unsaved: str
    damaged: str = DAMAGED
    format: int = 1
    by_hand: bool = False  # People may edit it, so it is laid out, and read as they save text.

    def read(self, path: Path, kind: type[_T]) -> _T:
        try:
            with on_disk(CANT_READ, path):
                data = _text(path) if self.by_hand else path.read_bytes()
            stored = msgspec.json.decode(data, type=dict)
            if (found := stored.pop("format", self.format)) != self.format:
                raise Refusal(
                    "%(path)s has format %(found)s, and this First Press reads"
                    " %(known)s: upgrade, or choose another --data-dir",
                    path=path,
                    found=found,
                    known=self.format,
                )
            return msgspec.convert(stored, kind)
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            raise Damaged(self.damaged, path=path, why=error) from error

    def write(self, path: Path, value: msgspec.Struct | None) -> None:
        """Save a value, or with None, remove the file."""
        if value is None:
            with on_disk(N_("can't delete %(path)s: %(why)s"), path):
                path.unlink(missing_ok=True)
            return
        data = msgspec.json.encode({"format": self.format, **msgspec.structs.asdict(value)})
        with on_disk(self.unsaved, path):
            path.parent.mkdir(0o700, exist_ok=True)
            write_whole(path, msgspec.json.format(data) + b"\n" if self.by_hand else data)


def _text(path: Path) -> str:
    data = read_bytes(path)
    try:
        return decode(str(path), data)
    except Refusal as refusal:  # whose advice is for spreadsheets
        raise ValueError(_("it is not plain text, or is too long")) from refusal


def set_aside(path: Path) -> str:
    """Keep a damaged file under another name, and return a sentence that says so."""
    names = (path.with_suffix(f".damaged-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    try:
        path.rename(kept)
    except OSError as error:
        return _("%(path)s is damaged, and is not used: %(why)s.", path=path, why=cause(error))
    return _("%(name)s was damaged, and is set aside as %(path)s.", name=path.name, path=kept)
