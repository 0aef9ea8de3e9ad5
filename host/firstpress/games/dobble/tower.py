"""Tower: match your top card with the centre, and take the centre card. The biggest pile wins."""

from typing import ClassVar, Self

from msgspec import structs

from firstpress.cards.deck import Deck
from firstpress.games.dobble import minigame
from firstpress.games.dobble.minigame import CENTRE, Lesson, Minigame, Move, Pile, Scene, Setup
from firstpress.words import N_


class Tower(Minigame, frozen=True, tag="tower"):
    name: ClassVar[str] = "tower"
    title: ClassVar[str] = N_("Tower")
    picture: ClassVar[str] = "1F5FC"
    goal: ClassVar[str] = N_("Find the symbol on both your card and the middle one.")
    lesson: ClassVar[Lesson] = Lesson(("centre", "own"), to="own")

    centre: Pile
    piles: dict[int, Pile]

    @classmethod
    def start(cls, setup: Setup) -> Self:
        cards = setup.shuffled(cls.title, len(setup.seats) + 1)
        piles: dict[int, Pile] = {seat: (cards.pop(),) for seat in setup.seats}
        return cls(tuple(cards), piles, seats=setup.seats)

    def _moves(self, seat: int) -> list[Move]:
        top = self.centre[-1]
        return [Move(seat, (top, self.piles[seat][-1]), taken=(top,), to=seat)]

    def _after(self, move: Move, deck: Deck) -> Self:
        piles = {**self.piles, move.to: self.piles[move.to] + move.taken}
        return structs.replace(self, centre=self.centre[:-1], piles=piles)

    def _played_out(self) -> bool:
        return not self.centre

    def view(self) -> Scene:
        piles = {CENTRE: self.centre, **self.piles}
        return Scene(minigame.tops(piles), minigame.sizes(self.piles), minigame.sizes(piles))
