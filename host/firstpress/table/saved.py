"""All that it takes to go on after a power cut. docs/journal.md describes the stored form."""

from typing import Any, NamedTuple

from msgspec import Struct

from firstpress.cards.faces import Face
from firstpress.claims.attempts import Attempt
from firstpress.contests.contest import Contest
from firstpress.table.progress import Progress
from firstpress.table.seats import Seat


class SavedPlay(Struct, frozen=True):
    key: str
    seats: tuple[Seat, ...]
    faces: tuple[Face, ...]
    progress: Progress
    earlier: tuple[Progress, ...]  # for undo
    left_ns: int | None
    either_style: bool
    ended: bool
    attempts: tuple[Attempt, ...]
    earlier_attempts: tuple[int, ...]  # how many there were in each earlier state
    refereed: bool = False


class Saved(Struct, frozen=True):
    name: str  # of what was started from the lobby
    seats: tuple[Seat, ...]
    play: SavedPlay | None = None
    contest: Contest | None = None  # without the points of `play`
    scoring: str | None = None
    sheet: str | None = None
    activity: Any = None
    locked: bool = False


class LeftOff(NamedTuple):
    """How what was saved stood, for the offer to resume it."""

    games: list[str]  # the journal's keys of those that are given up if it is turned down
    note: str = ""
    figures: dict[int, int] | None = None  # by seat, for those who are to be shown
    kept: bool = False  # whether it can also be taken up again later
