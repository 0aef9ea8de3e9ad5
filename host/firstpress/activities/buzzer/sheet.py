"""The tournament sheet, on which games that were played with cardboard cards are scored."""

from collections.abc import Mapping
from functools import partial

from firstpress.cards.checking import MAX_CARDS
from firstpress.errors import Refusal
from firstpress.games.dobble import MINIGAMES
from firstpress.games.dobble.standings import Standings
from firstpress.table.items import whole
from firstpress.table.menu import Confirmation, Field
from firstpress.table.seats import Seat
from firstpress.words import _, listed

ON_THE_SHEET = "sheet-"  # before a game's name in the journal
_BOX = 57  # cards, at the most


class Sheet:
    def __init__(self, game: str) -> None:
        self.game = game  # that is being played
        self.figures: dict[str, dict[int, int]] = {}  # by game and seat, until they are scored
        self._mistyped: set[int] = set()

    def fields(self, seats: Mapping[int, Seat]) -> tuple[Field, ...]:
        return tuple(
            Field(f"count:{n}", seats[n].name, count, partial(self._write, n), about=n)
            for n, count in self._counts(seats).items()
        )

    def doubt(self, seats: Mapping[int, Seat], cards: int) -> Confirmation | None:
        total, most = sum(self._counts(seats).values()), max(_BOX, cards)
        detail = _("That is more than there are cards in the box.")
        if self.game == "hot-potato":
            most //= len(seats)
            detail = _("The box has cards for %(most)d rounds.", most=most)
        if self._fault(seats) or total <= most:
            return None
        return Confirmation(_("Is that %(total)d in all?", total=total), detail)

    def hand_in(self, seats: Mapping[int, Seat]) -> Standings:
        fault, counts, self._mistyped = self._fault(seats), self._counts(seats), set()
        if fault:
            raise Refusal(fault)
        self.figures = {game: it for game, it in self.figures.items() if game != self.game}
        return Standings(counts, MINIGAMES[self.game].fewest_wins, seats=tuple(counts))

    def _counts(self, seats: Mapping[int, Seat]) -> dict[int, int]:
        return {seat: self.figures.get(self.game, {}).get(seat, 0) for seat in sorted(seats)}

    def _write(self, seat: int, text: str) -> None:
        self._mistyped.add(seat)
        own = self.figures.get(self.game, {}) | {seat: whole(text, 0, MAX_CARDS)}
        self.figures = self.figures | {self.game: own}
        self._mistyped.remove(seat)

    def _fault(self, seats: Mapping[int, Seat]) -> str:
        """Return why no game can end in these figures, if so. A box left at 0 would win or tie."""
        counts = self._counts(seats).values()
        # The click that leaves a box also asks for this, before anybody has seen the box go back.
        if mistyped := sorted(self._mistyped.intersection(seats)):
            names = listed(seats[seat].name for seat in mistyped)
            return _("What was typed for %(names)s is no number. Check it.", names=names)
        if self.game == "well" and not all(1 <= place <= len(seats) for place in counts):
            return _("Give everybody a place, from 1 to %(most)d.", most=len(seats))
        if self.game in ("tower", "poisoned-gift") and not all(counts):
            return _("Every pile has at least its start card. Fill in each box.")
        return "" if any(counts) else _("Fill in the sheet first.")
