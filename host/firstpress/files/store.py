"""The JSON files of the data folder. Each names its format; docs/formats.md describes them."""

from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from firstpress.errors import Refusal
from firstpress.files.disk import cause, write_whole
from firstpress.files.text import read_text
from firstpress.words import N_

_T = TypeVar("_T")


class Store(NamedTuple):
    """One kind of file. Its messages are marked with N_, and take a `path` and a `why`."""

    format: int
    damaged: str
    unsaved: str
    by_hand: bool = False  # People may edit it, so it is laid out, and read as they save text.

    def read(self, path: Path, kind: type[_T]) -> _T:
        try:
            data = read_text(path) if self.by_hand else path.read_bytes()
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
        except OSError as error:
            raise Refusal("can't read %(path)s: %(why)s", path=path, why=cause(error)) from error
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            raise Refusal(self.damaged, path=path, why=error) from error

    def write(self, path: Path, value: Struct | None) -> None:
        """With no value, remove the file."""
        try:
            if value is None:
                path.unlink(missing_ok=True)
                return
            data = msgspec.json.encode({"format": self.format, **msgspec.structs.asdict(value)})
            path.parent.mkdir(exist_ok=True)
            write_whole(path, msgspec.json.format(data) + b"\n" if self.by_hand else data)
        except OSError as error:
            fault = self.unsaved if value else N_("can't delete %(path)s: %(why)s")
            raise Refusal(fault, path=path, why=cause(error)) from error
