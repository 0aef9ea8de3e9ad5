"""Practice: two cards, and new ones after each find. It has no clock, no score and no end."""

from random import Random
from typing import ClassVar, Self

from msgspec import structs

from firstpress.cards.deck import Deck
from firstpress.games.dobble import minigame
from firstpress.games.dobble.minigame import Lesson, Minigame, Move, Pile, Scene, Setup
from firstpress.words import N_


class Practice(Minigame, frozen=True, tag="practice"):
    name: ClassVar[str] = "practice"
    title: ClassVar[str] = N_("Practice")
    picture: ClassVar[str] = "1F50D"
    goal: ClassVar[str] = N_("Find the symbol that is on both cards. Take your time.")
    lesson: ClassVar[Lesson] = Lesson(("centre", "table"), to=None)
    rivals: ClassVar[bool] = False

    draw: Pile  # its top two cards are shown

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return cls(tuple(setup.shuffled(cls.title, 2)), seats=setup.seats)

    def _moves(self, seat: int) -> list[Move]:
        return [Move(seat, self.draw[-2:], round=self.round)]

    def _after(self, move: Move, deck: Deck) -> Self:
        rest = Random(f"{self.round} {self.draw}").sample(self.draw[:-2], len(self.draw) - 2)
        return structs.replace(self, draw=(*self.draw[:-3:-1], *rest), round=self.round + 1)

    def _played_out(self) -> bool:
        return False

    def view(self) -> Scene:
        return Scene(
            {minigame.CENTRE: self.draw[-2], minigame.TABLE: self.draw[-1]},
            dict.fromkeys(self.seats, 0),
        )
