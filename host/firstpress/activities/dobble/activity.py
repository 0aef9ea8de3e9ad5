"""Dobble as the lobby starts it: one minigame, a series or a tournament."""

from functools import partial
from typing import ClassVar

from firstpress.activities.dobble.dealing import LastWinner, dealt
from firstpress.activities.dobble.game import Game
from firstpress.activities.dobble.scorekeeper import Scorekeeper, Shown
from firstpress.contests.contest import FIRST_GAME, Contest
from firstpress.errors import Refusal
from firstpress.games.dobble import MINIGAMES
from firstpress.table.activity import Activity, Returned
from firstpress.table.events import Saved
from firstpress.table.inputs import Input
from firstpress.table.menu import Item
from firstpress.words import _


class Dobble(Scorekeeper):
    name: ClassVar[str] = "dobble"

    def __init__(self, what: str, parent: Activity, saved: Saved | None = None) -> None:
        """`what` is a minigame's name, "series" or "tournament"."""
        super().__init__(parent, saved)
        self._what = what
        self._back: tuple[Shown, Saved | None] | None = None  # from the next game's explanation
        if not saved:
            self._start(explain=True)
        elif not self.game:
            raise LookupError("play")

    def take(self, given: Input) -> bool:
        if isinstance(given, Returned) and self._back and not given.activity.key:
            self.shown, self._back = self._back[0], None
            return True
        return super().take(given)

    def save(self) -> Saved | None:
        return self._back[1] if self._back and self.game and not self.game.key else super().save()

    def onward_item(self) -> Item:
        return Item("again", _("Play again"), partial(self._start, explain=False), voted=True)

    def go_on(self, game: str | None = None) -> None:
        if game:
            back = (self.shown, self.save())
            self._play(game, self.contest, explain=True)
            self._back = back

    def _start(self, *, explain: bool) -> None:
        alone = self._what in MINIGAMES and not MINIGAMES[self._what].rivals
        if alone and not self.seats:
            raise Refusal("Take a seat first.")
        if not alone and len(self.seats) < 2:
            raise Refusal("It takes two to play. Ask a friend to join, or add a bot.")
        if self._what in MINIGAMES:
            self._play(self._what, None, explain=explain)
        else:
            self._play(FIRST_GAME, self.fresh(self._what), explain=True)

    def _play(self, name: str, contest: Contest | None, *, explain: bool) -> None:
        table = self.table
        opener = table.supplies.get(LastWinner, LastWinner(None)).seat
        seats = contest.playing if contest else sorted(self.seats)
        game = Game(
            self,
            dealt(table, name, seats, table.rng, opener),
            decisive=contest.decisive(name) if contest else (0,),
            explain=explain and table.settings.explain,
            frame=self,
        )
        self.contest, self._back = contest, None
        self.play(game, name if contest else None)
