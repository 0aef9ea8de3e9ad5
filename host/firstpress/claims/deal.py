"""The cards on the screen at one time, and since when each of their moves could be seen."""

from collections.abc import Mapping, Sequence

from firstpress.games.dobble.minigame import Move, Scene
from firstpress.units import MS

REACTION_NS = 150 * MS  # nobody answers a card sooner than this
PAINT_WAIT_NS = 500 * MS  # the longest that a page may take to report a deal


class Deal:
    def __init__(
        self,
        number: int,
        moves: Mapping[int, Sequence[Move]],
        scene: Scene,
        dealt_ns: int = 0,
        before: "Deal | None" = None,
    ) -> None:
        """A move that `before` had too is not new."""
        self.number = number
        self.moves = moves
        self.scene = scene
        self.dealt_ns = dealt_ns
        self.visible_ns: int | None = None  # claims wait until the screen has said
        self._older: dict[Move, int] = {}
        self._painted: dict[Move, int] = {}  # on its seat's own device
        if before and before.visible_ns is not None:
            self._older = {
                move: before.since_ns(move)
                for seat, each in moves.items()
                for move in each
                if move in before.moves.get(seat, ())
            }
            self._painted = {m: ns for m, ns in before._painted.items() if m in self._older}

    @property
    def oldest_ns(self) -> int:
        return min([self.visible_ns or self.dealt_ns, *self._older.values()])

    def since_ns(self, move: Move) -> int:
        return self._older.get(move, self.dealt_ns if self.visible_ns is None else self.visible_ns)

    def painted_for(self, seat: int, at_ns: int) -> None:
        """Note when a seat's device showed the cards, unless it says so too late to be believed."""
        if at_ns <= self.dealt_ns + PAINT_WAIT_NS:
            for move in self.moves.get(seat, ()):
                if move not in self._older:
                    self._painted.setdefault(move, max(at_ns, self.dealt_ns))

    def reaction_ns(self, move: Move, at_ns: int) -> int:
        """Count from when the seat's own device showed the move. This decides no race."""
        painted_ns = self._painted.get(move, at_ns)
        return at_ns - (painted_ns if painted_ns + REACTION_NS <= at_ns else self.since_ns(move))

    def seen(self, seat: int, by_ns: int) -> list[Move]:
        """Return the seat's moves that a press at that time can have been meant for."""
        return [m for m in self.moves.get(seat, ()) if self.since_ns(m) + REACTION_NS <= by_ns]
