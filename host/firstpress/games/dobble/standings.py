"""Figures from elsewhere, as a game that is over, so that their ties are settled like any other."""

from typing import ClassVar

from firstpress.games.dobble.minigame import Minigame, Scene
from firstpress.words import N_


class Standings(Minigame, frozen=True, tag="standings"):
    name: ClassVar[str] = "standings"
    title: ClassVar[str] = N_("Standings")

    counts: dict[int, int]
    fewest_first: bool = False

    def _played_out(self) -> bool:
        return True

    def _ranks(self) -> dict[int, int]:
        return self.counts if self.fewest_first else super()._ranks()

    def view(self) -> Scene:
        return Scene({}, self.counts)
