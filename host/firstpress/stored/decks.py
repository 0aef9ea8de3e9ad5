"""The decks in the data folder."""

import re
import secrets
from itertools import count
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from firstpress.cards.checking import checked
from firstpress.cards.deck import BUILT_IN, Card, Deck
from firstpress.cards.making import listed_order
from firstpress.errors import Refusal
from firstpress.reading.media.pictures import size_of
from firstpress.reading.text import tidy
from firstpress.reading.words.decks import deck_text
from firstpress.reading.words.word_lists import list_text
from firstpress.stored.store import Store
from firstpress.system.native import library
from firstpress.words import N_, _

MAX_NAME_LENGTH = 60
AS_CARDS = "cards"

_STORE = Store(
    1, N_("%(path)s is damaged: %(why)s"), N_("can't save the deck in %(path)s: %(why)s")
)
_KEY = re.compile(r"[\w-]{1,64}", re.ASCII)
_BUILT_IN_NAMES = {"classic": N_("Classic"), "easy": N_("Easy")}
_SEVERAL = msgspec.Meta(min_length=2)


class _Cards(msgspec.Struct):
    name: str
    cards: Annotated[tuple[Annotated[Card, _SEVERAL], ...], _SEVERAL]


class Source(msgspec.Struct, frozen=True):
    """What a deck is made from."""

    text: str
    size: str = ""  # symbols a card, nothing for the most, or AS_CARDS

    @classmethod
    def of(cls, deck: Deck) -> "Source":
        """For a deck that came with no list."""
        symbols = listed_order(deck)
        return (
            cls(list_text([*symbols, *deck.spare])) if symbols else cls(deck_text(deck), AS_CARDS)
        )


class _Whole(_Cards):
    pictures: dict[str, bytes]
    source: Source | None = None  # The first release kept none.
    spare: tuple[str, ...] = ()


class Shelved(NamedTuple):
    key: str  # a built-in deck's name, or a file's without its ending
    name: str
    deck: Deck
    source: Source | None = None


def new_key() -> str:
    return secrets.token_hex(6)


class Shelf:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "decks"

    def listed(self) -> tuple[list[Shelved], list[str]]:
        """Return every deck without its pictures, and why any file can't be used."""
        own, faults = [], []
        for path in sorted(self._folder.glob("*.json")):
            try:
                stored = _STORE.read(self._path(path.stem), _Cards)
                own.append(Shelved(path.stem, stored.name, Deck(stored.cards)))
            except Refusal as refusal:
                faults.append(str(refusal))
        own.sort(key=lambda each: each.name.casefold())
        return [*map(self.load, BUILT_IN), *own], faults

    def load(self, key: str) -> Shelved:
        if key in BUILT_IN:
            return Shelved(key, _(_BUILT_IN_NAMES[key]), BUILT_IN[key]())
        stored = _STORE.read(self._path(key), _Whole)
        if stored.pictures:
            library("PIL.Image", stored.name)  # Without it, the deck would seem damaged.
        try:
            checked(stored.cards)
            for picture in stored.pictures.values():
                size_of(picture)
        except (Refusal, OSError) as error:
            why = error if isinstance(error, Refusal) else _("one of its pictures can't be read")
            raise Refusal("%(path)s is damaged: %(why)s", path=self._path(key), why=why) from error
        deck = Deck(stored.cards, stored.pictures, stored.spare)
        return Shelved(key, stored.name, deck, stored.source or Source.of(deck))

    def find(self, digest: str, key: str = "") -> Shelved | None:
        """Return the deck with these cards, or else what the one with that key has become."""
        decks = self.listed()[0]
        keys = [each.key for each in decks if each.deck.digest == digest]
        return next(map(self.load, keys or [it.key for it in decks if it.key == key]), None)

    def save(self, name: str, deck: Deck, source: Source | None = None, key: str = "") -> Shelved:
        """Store a deck in place of the one with that key, and beside any other of its name."""
        name, key = tidy(name)[:MAX_NAME_LENGTH] or _("My deck"), key or new_key()
        taken = {each.name for each in self.listed()[0] if each.key != key}
        names = (name if n == 1 else f"{name} ({n})" for n in count(1))
        name, source = next(n for n in names if n not in taken), source or Source.of(deck)
        _STORE.write(self._path(key), _Whole(name, deck.cards, deck.pictures, source, deck.spare))
        return Shelved(key, name, deck, source)

    def remove(self, key: str) -> None:
        _STORE.write(self._path(key), None)

    def _path(self, key: str) -> Path:
        if not _KEY.fullmatch(key) or key in BUILT_IN:
            raise Refusal("'%(name)s' is not the name of a stored deck", name=key[:64])
        return self._folder / f"{key}.json"
