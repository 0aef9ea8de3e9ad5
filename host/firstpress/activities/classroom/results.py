"""A competition's figures, in which being right stands apart from being fast."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from firstpress.activities.classroom.competition import Competition, numbered
from firstpress.cards.making import needed
from firstpress.contests.knock_out import KnockOut
from firstpress.contests.relay import Relay
from firstpress.contests.round_robin import RoundRobin
from firstpress.table.results import Attempt, numbered_places
from firstpress.words import letters, pgettext


class Figures(NamedTuple):
    right: int
    misses: int
    median_s: float | None  # of the right ones
    best_s: float | None

    @property
    def percent_right(self) -> int | None:
        return round(100 * self.right / tries) if (tries := self.right + self.misses) else None


class PupilResult(NamedTuple):
    name: str
    place: int | None
    group: str  # or team
    points: int | None
    heats: int
    figures: Figures
    missed: list[str]  # the most often first
    note: str


def _figures(attempts: Sequence[Attempt]) -> Figures:
    times = [attempt.took_ms / 1000 for attempt in attempts if attempt.right]
    speeds = (round(median(times), 2), round(min(times), 2)) if times else (None, None)
    return Figures(len(times), len(attempts) - len(times), *speeds)


def places(competition: Competition) -> dict[int, int]:
    """Return each pupil's place, from 1. In a relay it is their team's."""
    draw = competition.draw
    teams = draw.teams if isinstance(draw, Relay) else None
    return numbered_places(draw.standings() if draw else (), teams)


def by_pupil(competition: Competition) -> list[PupilResult]:
    """In the order of the class list."""
    draw, placed, attempts = competition.draw, places(competition), defaultdict(list)
    assert draw
    for bout in competition.bouts:
        for attempt in bout.attempts:
            attempts[attempt.who].append(attempt)
    heats, points = Counter(pupil for heat in draw.played for pupil in heat.pupils), draw.points()
    groups = draw.groups if isinstance(draw, RoundRobin) else {}
    groups = draw.teams if isinstance(draw, Relay) else groups
    # Until the end, all who are still in a bracket share first place, which says nothing.
    unplaced = {
        p for p, at in placed.items() if not heats[p] or (isinstance(draw, KnockOut) and at == 1)
    }
    shown = {p: at for p, at in placed.items() if p not in unplaced or not draw.upcoming}
    results = []
    for pupil, name in enumerate(numbered(competition.pupils)):
        missed = Counter(each.sought for each in attempts[pupil] if each.sought and not each.right)
        note = pgettext("pupil", "left") if pupil in draw.away else ""
        results.append(
            PupilResult(
                name,
                shown.get(pupil),
                letters(groups[pupil]) if pupil in groups else "",
                points.get(pupil) if pupil in placed else None,
                heats[pupil],
                _figures(attempts[pupil]),
                [sought for sought, _ in missed.most_common()],
                note if pupil in placed else pgettext("pupil", "absent"),
            )
        )
    return results


def by_word(competition: Competition) -> dict[str, Figures]:
    """Return each symbol or question that came up: the most missed first, then the slowest."""
    attempts = defaultdict(list)
    for bout in competition.bouts:
        for attempt in bout.attempts:
            if attempt.sought:
                attempts[attempt.sought].append(attempt)
    words = {sought: _figures(each) for sought, each in attempts.items()}
    return dict(sorted(words.items(), key=lambda w: (-w[1].misses, -(w[1].median_s or 1e9), w[0])))


def strongest_first(ids: Sequence[str], order: Sequence[int], last: Competition) -> list[int]:
    """Sort by right claims a heat in an earlier competition. A new pupil counts as average."""
    results = zip(last.pupil_ids, by_pupil(last), strict=True)
    known = {who: each.figures.right / each.heats for who, each in results if each.heats}
    average = median(known.values() or [0])
    return sorted(order, key=lambda pupil: -known.get(ids[pupil], average))


def most_missed(competition: Competition) -> tuple[str, ...]:
    """Return enough of them for a deck of four a card."""
    missed = [word for word, figures in by_word(competition).items() if figures.misses]
    return tuple(missed[: needed(4)])


def before(
    competition: Competition, earlier: Sequence[Competition]
) -> tuple[dict[str, Figures], dict[str, Figures]]:
    """Return how its words went in the class's earlier competitions: by pupil's id, and by word."""
    words = by_word(competition).keys()
    pupils, sought = defaultdict[str, list[Attempt]](list), defaultdict[str, list[Attempt]](list)
    for each in earlier:
        ids = each.pupil_ids
        for attempt in (a for bout in each.bouts for a in bout.attempts if a.sought in words):
            pupils[ids[attempt.who]].append(attempt)
            sought[attempt.sought].append(attempt)
    return (
        {who: _figures(own) for who, own in pupils.items()},
        {word: _figures(own) for word, own in sought.items()},
    )
