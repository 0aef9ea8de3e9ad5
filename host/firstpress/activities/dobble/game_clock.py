"""The time that a game has left. It runs only while the game's own cards are face up."""

from firstpress.units import SECOND


class GameClock:
    def __init__(self, left_ns: int | None) -> None:
        self._left_ns = left_ns  # None for a game with no limit
        self.ends_ns: int | None = None  # while it runs

    def left_ns(self, now_ns: int) -> int | None:
        return self._left_ns if self.ends_ns is None else max(self.ends_ns - now_ns, 0)

    def seconds_left(self, now_ns: int) -> int | None:
        left_ns = self.left_ns(now_ns)
        return None if left_ns is None else -(-left_ns // SECOND)

    def tick_ns(self, now_ns: int) -> int | None:
        """Return when the seconds next change."""
        if self.ends_ns is None or now_ns >= self.ends_ns:
            return None
        return now_ns + (self.ends_ns - now_ns - 1) % SECOND + 1

    def run(self, running: bool, now_ns: int) -> None:
        left_ns = self._left_ns = self.left_ns(now_ns)
        if not running or left_ns is None:
            self.ends_ns = None
        elif self.ends_ns is None:
            self.ends_ns = now_ns + left_ns
