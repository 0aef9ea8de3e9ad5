"""Users' pictures. Only their pixels are kept, so nothing in a file reaches a page or a PDF."""

import io
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from firstpress.cards.sides import is_file_name
from firstpress.errors import Refusal
from firstpress.reading.media.pixels import redrawn
from firstpress.reading.readings import Entry, ListReading
from firstpress.reading.text import tidy
from firstpress.system.disk import CANT_READ, check_size, on_disk, read_bytes
from firstpress.system.native import library
from firstpress.system.worker import Interrupted, limited, working
from firstpress.words import _, sentence

MEDIA_TYPE = "image/webp"
SYMBOL_PIXELS = 400
MAX_PICTURES = 600
MAX_PICTURE_BYTES = 100_000_000


class Cleaned(bytes):
    """A picture from a stored deck. Cleaning it again would blur it a little more each time."""


Files = Mapping[str, bytes | Path]
"""Uploaded files, or those of a folder, by name."""


def base_name(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]


def pictures_in(folder: Path) -> dict[str, Path]:
    with on_disk(CANT_READ, folder):
        paths = sorted(folder.iterdir())
    # A Mac leaves "._cat.png" beside "cat.png" on a memory stick.
    return {
        tidy(path.name): path
        for path in paths
        if is_file_name(path.name) and not path.name.startswith(".") and path.is_file()
    }


class Album:
    """The pictures that came with a list. Each is cleaned once, when it is first asked for."""

    def __init__(self, files: Files, pixels: int = SYMBOL_PIXELS) -> None:
        self._files: dict[str, bytes | Path] = {}
        self._pixels = pixels
        self._folded = dict[str, str]()
        self._cleaned: dict[str, bytes | Refusal] = {}
        self.add(files)

    def add(self, files: Files) -> None:
        for name, file in files.items():
            self._files[name] = file
            self._folded[tidy(name).casefold()] = name
            self._cleaned.pop(name, None)

    def picture(self, name: str) -> bytes:
        """Return the cleaned picture of that name. Capitals matter only if they have to."""
        if isinstance(cleaned := self._picture_or_fault(name), Refusal):
            raise cleaned
        return cleaned

    def _picture_or_fault(self, name: str) -> bytes | Refusal:
        own = name if name in self._files else self._folded.get(name.casefold())
        if own is None:
            return Refusal("the picture %(name)s is missing: keep it with the list", name=name)
        if own not in self._cleaned:
            try:
                file = self._files[own]
                data = read_bytes(file, MAX_PICTURE_BYTES) if isinstance(file, Path) else file
                self._cleaned[own] = clean_picture(name, data, self._pixels)
            except Interrupted:
                raise
            except Refusal as refusal:
                self._cleaned[own] = refusal
        return self._cleaned[own]

    def gather(self, names: Iterable[str]) -> dict[str, bytes]:
        with working():
            return {name: self.picture(name) for name in _counted(names)}

    def faults(self, names: Iterable[str]) -> dict[str, str]:
        """Return why any of these pictures can't be used."""
        with working():
            found = {name: self._picture_or_fault(name) for name in _counted(names)}
        return {name: str(each) for name, each in found.items() if isinstance(each, Refusal)}

    def readable(self, names: Iterable[str] | None = None) -> tuple[list[str], list[str]]:
        """Return those of the pictures that can be used, and a note on each of the others."""
        names = list(self._files if names is None else names)
        faults = self.faults(names)
        return [name for name in names if name not in faults], list(map(sentence, faults.values()))

    def illustrate(
        self, reading: ListReading[Entry], names_in: Callable[[Entry], Iterable[str]]
    ) -> ListReading[Entry]:
        """Leave out the rows whose pictures are missing or can't be read."""
        named = [(row, name) for row, entry in reading.entries.items() for name in names_in(entry)]
        faults = self.faults(name for _row, name in named)
        return reading.without({row: faults[name] for row, name in named if name in faults})


def _counted(names: Iterable[str]) -> list[str]:
    if len(wanted := sorted(set(names))) > MAX_PICTURES:
        raise Refusal(
            "%(count)s pictures are more than the %(most)s that can be used",
            count=len(wanted),
            most=MAX_PICTURES,
        )
    return wanted


def clean_picture(name: str, data: bytes, pixels: int = SYMBOL_PIXELS) -> bytes:
    """Return a picture as WebP: upright, trimmed, and at most `pixels` wide and high.

    Only a symbol loses its white margins. In a question, they may be the field of a flag.
    """
    if isinstance(data, Cleaned):
        return bytes(data)
    check_size(name, data, MAX_PICTURE_BYTES)
    return limited(redrawn, name, data, pixels, symbol=pixels <= SYMBOL_PIXELS)


def shrunk(picture: bytes, pixels: int) -> bytes | None:
    """Return a smaller copy of a cleaned picture, unless it is small enough or damaged."""
    try:
        image = library("PIL.Image", _("a picture")).open(io.BytesIO(picture), formats=["WEBP"])
        if max(image.size) <= pixels:
            return None
        image.thumbnail((pixels, pixels))
        image.save(file := io.BytesIO(), "WEBP", quality=75, method=0)
    except (OSError, Refusal):
        return None
    return file.getvalue()


def size_of(picture: bytes) -> tuple[int, int]:
    """Return the width and height of a picture that has been cleaned."""
    image = library("PIL.Image", _("a picture")).open(io.BytesIO(picture), formats=["WEBP"])
    return image.width, image.height
