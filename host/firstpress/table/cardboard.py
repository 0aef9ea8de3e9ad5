"""The tournament sheet, on which games that were played with cardboard cards are scored."""

from firstpress.errors import Refusal
from firstpress.games.dobble import MINIGAMES
from firstpress.games.dobble.standings import Standings
from firstpress.table import records
from firstpress.table.play import Play
from firstpress.table.room import Room
from firstpress.words import _

ON_THE_SHEET = "sheet-"  # before a game's name in the journal
_BOX = 57  # cards, at the most


class Cardboard:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.counts: dict[int, int] = {}  # by seat, as they are typed
        self._scored: list[Play] = []  # since the last start

    def clear(self) -> None:
        self.counts, self._scored = {}, []

    def standings(self, game: str, seats: tuple[int, ...]) -> Standings:
        """Refuse figures that no game can end in: a box that was left at 0 would win or tie."""
        counts = {seat: self.counts.get(seat, 0) for seat in seats}
        if game == "well" and not all(1 <= place <= len(seats) for place in counts.values()):
            raise Refusal(_("Give everybody a place, from 1 to %(most)d.", most=len(seats)))
        if game in ("tower", "poisoned-gift") and not all(counts.values()):
            raise Refusal(_("Every pile has at least its start card. Fill in each box."))
        if not any(counts.values()):
            raise Refusal(_("Fill in the sheet first."))
        return Standings(counts, MINIGAMES[game].fewest_wins, seats=seats)

    def is_implausible(self, standings: Standings) -> bool:
        return sum(standings.counts.values()) > max(_BOX, len(self._room.deck.cards))

    def keep(self, play: Play) -> None:
        self.counts = {}
        self._scored.append(play)

    def reopen(self, play: Play | None, now_ns: int) -> None:
        """Put a game's figures back on the sheet: by default, those of the last that was kept."""
        if play := play or (self._scored.pop() if self._scored else None):
            self.counts = dict(play.progress.counts)
            undone = records.Undone(now_ns, False, play.progress, play.progress.counts, 0)
            self._room.store(play.key, undone)
            if play.phase == "over":
                self._room.store(play.key, records.Abandoned(now_ns))
