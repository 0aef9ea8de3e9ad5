"""A folder of things that users name. Each lies in a file under a key that never changes."""

import re
import secrets
from abc import ABC, abstractmethod
from itertools import count
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from firstpress.errors import Refusal
from firstpress.reading.text import tidy
from firstpress.stored.store import Store

MAX_NAME_LENGTH = 60


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_Thing = TypeVar("_Thing", bound=_Named)


def new_key() -> str:
    return secrets.token_hex(6)


class Shelf(ABC, Generic[_Thing]):
    _store: Store
    _key: re.Pattern[str]
    _no_such: str  # the refusal of a wrong key, marked with N_, which takes a `name`

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @abstractmethod
    def read(self, key: str) -> _Thing:
        """Return one thing without its pictures."""

    def listed(self) -> tuple[dict[str, _Thing], list[str]]:
        """Return all by their keys, in the order of their names, and why any can't be read."""
        things, faults = {}, []
        for key in self._keys():
            try:
                things[key] = self.read(key)
            except Refusal as refusal:
                faults.append(str(refusal))
        return dict(sorted(things.items(), key=lambda each: each[1].name.casefold())), faults

    def remove(self, key: str) -> None:
        self._store.write(self._path(key), None)

    def _keys(self) -> list[str]:
        return [path.stem for path in sorted(self._folder.glob("*.json"))]

    def _free_name(self, wish: str, default: str, key: str) -> str:
        """Return the name to store a thing under, numbered if another key has it already."""
        name = tidy(wish)[:MAX_NAME_LENGTH] or default
        taken = {thing.name for other, thing in self.listed()[0].items() if other != key}
        names = (name if n == 1 else f"{name} ({n})" for n in count(1))
        return next(each for each in names if each not in taken)

    def _path(self, key: str) -> Path:
        if not self._key.fullmatch(key):
            raise Refusal(self._no_such, name=key[:64])
        return self._folder / f"{key}.json"
