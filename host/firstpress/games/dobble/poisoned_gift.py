"""Poisoned Gift: match the centre with a rival's card, and give it to them. Fewest cards win."""

from typing import ClassVar

from msgspec import structs

from firstpress.games.dobble.minigame import Lesson, Move, Scene
from firstpress.games.dobble.tower import Tower
from firstpress.words import N_


class PoisonedGift(Tower, frozen=True, tag="poisoned-gift"):
    name: ClassVar[str] = "poisoned-gift"
    title: ClassVar[str] = N_("Poisoned Gift")
    picture: ClassVar[str] = "1F381"
    goal: ClassVar[str] = N_("Match the middle card with somebody else's, and give it to them.")
    lesson: ClassVar[Lesson] = Lesson(("centre", "rival"), to="rival")
    fewest_wins: ClassVar[bool] = True

    def _moves(self, seat: int) -> list[Move]:
        top, ring = self.centre[-1], self._ring()
        return [
            Move(seat, (top, self.piles[rival][-1]), (ring[rival],), (top,), to=rival)
            for rival in self.playing
            if rival != seat
        ]

    def view(self) -> Scene:
        return structs.replace(super().view(), picks=self._ring() if len(self.seats) > 2 else {})
