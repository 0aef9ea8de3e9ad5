"""The tournament sheet, on which games that were played with cardboard cards are scored."""

from firstpress.cards.checking import MAX_CARDS
from firstpress.errors import Refusal
from firstpress.games.dobble import MINIGAMES
from firstpress.games.dobble.standings import Standings
from firstpress.table import records
from firstpress.table.fields import whole
from firstpress.table.play import Play
from firstpress.table.room import Room
from firstpress.words import _, listed

ON_THE_SHEET = "sheet-"  # before a game's name in the journal
_BOX = 57  # cards, at the most


class Cardboard:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._figures: dict[str, dict[int, int]] = {}  # by game and seat, until they are scored
        self._mistyped: set[int] = set()
        self._scored: list[Play] = []  # since the last start

    def clear(self) -> None:
        self._figures, self._mistyped, self._scored = {}, set(), []

    def figure(self, game: str, seat: int) -> int:
        return self._figures.get(game, {}).get(seat, 0)

    def write(self, game: str, seat: int, text: str) -> None:
        self._mistyped.add(seat)
        self._figures.setdefault(game, {})[seat] = whole(text, 0, MAX_CARDS)
        self._mistyped.remove(seat)

    def standings(self, game: str, seats: tuple[int, ...]) -> Standings:
        """Refuse figures that no game can end in: a box that was left at 0 would win or tie."""
        counts = {seat: self.figure(game, seat) for seat in seats}
        # The click that leaves a box also asks for this, before anybody has seen the box go back.
        mistyped, self._mistyped = sorted(self._mistyped.intersection(seats)), set()
        if mistyped:
            names = listed(self._room.seats[seat].name for seat in mistyped)
            raise Refusal(_("What was typed for %(names)s is no number. Check it.", names=names))
        if game == "well" and not all(1 <= place <= len(seats) for place in counts.values()):
            raise Refusal(_("Give everybody a place, from 1 to %(most)d.", most=len(seats)))
        if game in ("tower", "poisoned-gift") and not all(counts.values()):
            raise Refusal(_("Every pile has at least its start card. Fill in each box."))
        if not any(counts.values()):
            raise Refusal(_("Fill in the sheet first."))
        return Standings(counts, MINIGAMES[game].fewest_wins, seats=seats)

    def is_implausible(self, standings: Standings) -> bool:
        return sum(standings.counts.values()) > max(_BOX, len(self._room.deck.cards))

    def keep(self, game: str, play: Play) -> None:
        self._figures.pop(game, None)
        self._scored.append(play)

    def reopen(self, game: str, play: Play | None, now_ns: int) -> None:
        """Put a game's figures back on the sheet: by default, those of the last that was kept."""
        if play := play or (self._scored.pop() if self._scored else None):
            self._figures[game] = dict(play.progress.counts)
            undone = records.Undone(now_ns, False, play.progress, play.progress.counts, 0)
            self._room.store(play.key, undone)
            if play.phase == "over":
                self._room.store(play.key, records.Abandoned(now_ns))
