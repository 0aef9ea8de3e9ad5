"""Duel: two cards are shown together, and the first right claim wins.

Two players hold a card each. More share the pair, which lies on the table.

One claim ends it, so a guess must not pay. A miss costs a long pause, and among four or more,
where one guess in eight would be half a fair share, the symbol is pointed at on both cards.
"""

from typing import ClassVar, Self

from msgspec import structs

from firstpress.cards.deck import Deck
from firstpress.games.dobble.minigame import CENTRE, TABLE, Lesson, Minigame, Move, Scene, Setup
from firstpress.words import N_


class Duel(Minigame, frozen=True, tag="duel"):
    name: ClassVar[str] = "duel"
    title: ClassVar[str] = N_("Duel")
    picture: ClassVar[str] = "2694"
    goal: ClassVar[str] = N_("Two cards, one shared symbol. The first to find it wins.")
    lesson: ClassVar[Lesson] = Lesson(("own", "rival"), to=None)
    counted: ClassVar[str] = N_("finds")

    cards: tuple[int, int]
    winner: int | None = None

    @classmethod
    def start(cls, setup: Setup) -> Self:
        one, other = setup.shuffled(cls.title, 2)[:2]
        return cls((one, other), seats=setup.seats)

    def _moves(self, seat: int) -> list[Move]:
        holds_second = len(self.seats) == 2 and seat == self.seats[1]
        return [Move(seat, self.cards[::-1] if holds_second else self.cards)]

    def _after(self, move: Move, deck: Deck) -> Self:
        return structs.replace(self, winner=move.seat)

    def _played_out(self) -> bool:
        return self.winner is not None

    def view(self) -> Scene:
        counts = {seat: int(seat == self.winner) for seat in self.seats}
        spots = self.seats if len(self.seats) == 2 else (CENTRE, TABLE)
        tops: dict[int, int | None] = dict(zip(spots, self.cards, strict=True))
        return Scene(tops, counts, both=len(self.seats) > 3, pause_levels=(3, 4))
