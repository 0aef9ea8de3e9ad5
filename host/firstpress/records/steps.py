"""A past game, as the steps that a replay shows."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple

from firstpress.cards.faces import Face
from firstpress.table import events
from firstpress.table.seats import MASCOTS, Seat, Team
from firstpress.timing.judge import CLOSE_NS
from firstpress.timing.verdict import Certainty, Margin, Press, stated_margin

State = Literal["unfinished", "ended", "abandoned"]
Kind = Literal[
    "start",
    "move",
    "level",
    "miss",
    "award",
    "undo",
    "correction",
    "seats",
    "race",
    "event",
    "end",
    "score",
    "abandoned",
    "damaged",
]


@dataclass
class PastRace:
    presses: dict[int, Press]  # by seat, the likeliest first
    first: tuple[int, ...]
    certainty: Certainty
    unheard: tuple[int, ...]

    @property
    def margins(self) -> dict[int, Margin]:
        """Return how much later than the leader each other seat was, the closest first."""
        (_, lead), *others = self.presses.items()
        margins = [(seat, stated_margin(lead, press)) for seat, press in others]
        return dict(sorted(margins, key=lambda each: each[1].gap_ns))

    @property
    def close(self) -> bool:
        return len(self.first) > 1 or any(m.gap_ns <= CLOSE_NS for m in self.margins.values())


@dataclass
class Step:
    kind: Kind
    text: str
    seats: dict[int, Seat]  # as they were then
    counts: dict[int, int]  # afterwards
    seat: int | None = None  # whose step it is
    cards: tuple[Face, ...] = ()
    symbol: str | None = None
    race: PastRace | None = None
    attempts: list[events.Response] = field(default_factory=list)
    places: list[list[int]] = field(default_factory=list)
    teams: dict[int, Team] | None = None  # by seat, as they were then
    undone: bool = False
    happened: events.Step | None = None  # in an event
    player_id: int | None = None  # whose event it is

    def name(self, seat: int) -> str:
        return (self.seats.get(seat) or MASCOTS[seat]).name


class Replay(NamedTuple):
    steps: list[Step]

    @property
    def end(self) -> Step | None:
        """Return the step that ended it, unless it has been taken up again since."""
        since = takewhile(lambda step: step.kind != "start", reversed(self.steps))
        return next((s for s in since if s.kind in ("end", "abandoned") and not s.undone), None)

    @property
    def state(self) -> State:
        end = self.end
        return "unfinished" if end is None else "ended" if end.kind == "end" else "abandoned"
