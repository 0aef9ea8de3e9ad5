"""Together: Tower with no rivals. All win if the centre is empty before the time is up."""

from typing import ClassVar

from firstpress.games.dobble.tower import Tower
from firstpress.words import N_


class Together(Tower, frozen=True, tag="together"):
    name: ClassVar[str] = "together"
    title: ClassVar[str] = N_("Together")
    picture: ClassVar[str] = "1F91D"
    goal: ClassVar[str] = N_("Help each other to empty the middle before the time is up.")
    rivals: ClassVar[bool] = False

    def _ranks(self) -> dict[int, int]:
        return dict.fromkeys(self.seats, 0)
