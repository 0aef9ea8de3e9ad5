"""The one judge of races: for cards, buzzers, quiz questions and `firstpress race`."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from firstpress.timing import verdict
from firstpress.timing.arbiter import Arbiter
from firstpress.timing.clock import Span
from firstpress.timing.verdict import Certainty, Margin, Press, Verdict
from firstpress.units import MS

CLOSE_NS = 250 * MS  # a later press may just have followed the verdict


class Finish(Struct, frozen=True):
    """A verdict by seats, as a photo finish."""

    first: tuple[int, ...]  # the likeliest first
    certainty: Certainty
    margins: dict[int, Margin]  # of other seats, behind the likeliest
    doubted: tuple[int, ...]  # seats whose device might have been first
    winner: int | None  # None if it is still to be settled
    symbol: str = ""  # that the likeliest found
    corrected: bool = False  # late evidence has undone an earlier verdict on this race
    by_pick: bool = False  # the presses were level, and the first to pick a card won


def is_due(first: Sequence[Press], horizon_ns: int) -> bool:
    """Tell whether no press that the arbiter still holds can have been before these."""
    return horizon_ns > min(press.latest_ns for press in first)


def judge(
    presses: Sequence[Press],
    entrants: Collection[str],
    since_ns: int,
    arbiter: Arbiter,
    most_behind: int | None = None,
) -> Verdict:
    """Judge a race in which the devices `entrants` could press from `since_ns` on.

    All but a lone leader must vouch for that time. One that is level or behind may have lost an
    earlier press, like one that has not pressed at all.
    """
    first = verdict.contenders(presses)
    others = [press for press in presses if press not in first]
    behind = verdict.likeliest_order(others, most_behind)
    behind += [p for p in others if verdict.claims_to_precede(p, first[0]) and p not in behind]
    by_ns = min(press.latest_ns for press in first)
    rivals = [each for each in entrants if len(first) > 1 or each != first[0].device]
    unheard = arbiter.unheard(rivals, Span(min(since_ns, by_ns), by_ns))
    return Verdict(tuple(first), tuple(behind), unheard)


def finish_of(
    judged: Verdict,
    seats: Mapping[Press, int],
    entrants: Mapping[str, int],
    *,
    by_estimate: bool = False,
    corrected: bool = False,
) -> Finish:
    """Tell a verdict by the seats of its presses and of its entrants."""
    lead, *level = judged.first
    slow = judged.slow
    others = (press for press in (*level, *judged.behind) if press not in slow)
    margins = [(seats[press], verdict.stated_margin(lead, press)) for press in others]
    return Finish(
        first=tuple(seats[press] for press in judged.first),
        certainty=judged.certainty,
        margins=dict(sorted(margins, key=lambda each: each[1].gap_ns)),
        doubted=(*(entrants[pad] for pad in judged.unheard), *(seats[press] for press in slow)),
        winner=seats[lead] if by_estimate or not level else None,
        corrected=corrected,
    )
