"""The part of the standings, groups or bracket that fits on the screen at one time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from firstpress.activities.register.competition import group_name, round_of, team_name
from firstpress.activities.register.plan import AnyDraw
from firstpress.activities.register.schedule import Schedule
from firstpress.contests.draw import FINAL
from firstpress.contests.knock_out import KnockOut, Slot
from firstpress.contests.relay import Relay
from firstpress.contests.round_robin import RoundRobin
from firstpress.table.items import in_rows
from firstpress.table.results import Standing
from firstpress.words import _

_LINES = 7
_TEAM_LINES = 8
_COLUMNS = 4


class Line(NamedTuple):
    pupil: int
    place: int | None
    points: int | str | None


class Panel(NamedTuple):
    title: str
    total: int | None
    lines: list[Line]
    more: int = 0


class Column(NamedTuple):
    title: str
    slots: list[Slot]


class Board(NamedTuple):
    page: int  # from 1
    pages: int
    panels: Sequence[Panel] = ()
    columns: Sequence[Column] = ()


def board(schedule: Schedule, turns: int, standings: Iterable[Standing]) -> Board:
    """Return a page of it, after so many turns from the one with the next heat on it."""
    draw = schedule.draw
    coming = next((heat.group for heat in schedule.upcoming[:1] if heat.round != FINAL), 0)
    if isinstance(draw, KnockOut):
        return _bracket(draw, coming, turns)
    if isinstance(draw, Relay):
        return Board(1, 1, _teams(schedule, draw))
    if isinstance(draw, RoundRobin) and draw.upcoming:
        panels = _groups(draw)
        across = 8 if max(len(panel.lines) for panel in panels) <= _LINES else _COLUMNS
    else:
        columns = in_rows(list(_lines(draw, standings)), _LINES)
        panels, across = [Panel("", None, each) for each in columns], _COLUMNS
    pages = in_rows(panels, across) or [[]]
    at = (coming // across + turns) % len(pages)
    return Board(at + 1, len(pages), pages[at])


def _lines(draw: AnyDraw, standings: Iterable[Standing]) -> Iterator[Line]:
    """Yield a line for each. Finalists show no points, which no longer decide their places."""
    finalists = {pupil for heat in draw.played if heat.round == FINAL for pupil in heat.pupils}
    for each in standings:
        points = _("final") if each.who in finalists else each.count
        yield Line(each.who, each.place, points if each.place else None)


def _groups(draw: RoundRobin) -> list[Panel]:
    scores = draw.scores()
    return [
        Panel(
            group_name(group),
            None,
            [Line(p, None, scores[p][0]) for p in sorted(members, key=scores.__getitem__)[::-1]],
        )
        for group, members in draw.members().items()
    ]


def _teams(schedule: Schedule, draw: Relay) -> list[Panel]:
    """Return a panel for each team, in the order of names, which tells nobody who is weakest."""
    totals, points, panels = draw.totals(), draw.points(), []
    waiting = [pupil for heat in schedule.upcoming for pupil in heat.pupils]
    for team, members in draw.members().items():
        if len(members) > _TEAM_LINES:  # It shows those who run next.
            members.sort(key=lambda p: waiting.index(p) if p in waiting else len(waiting))
        shown = members if len(members) <= _TEAM_LINES else members[: _TEAM_LINES - 1]
        lines = [
            Line(pupil, None, points[pupil] or None)
            for pupil in sorted(shown, key=schedule.names.__getitem__)
        ]
        panels.append(Panel(team_name(team), totals[team], lines, len(members) - len(shown)))
    return panels


def _bracket(draw: KnockOut, coming: int, turns: int) -> Board:
    rounds = draw.bracket()
    first = max(min(draw.current - 1, draw.rounds - 3), 0)
    depth = min(4 if draw.through <= 2 else 3, draw.rounds - first)
    boxes = 2 ** (depth - 1)
    pages = len(rounds[first]) // boxes
    at = (coming // boxes + turns) % pages
    columns = [
        Column(
            round_of(draw, first + step + 1).name, in_rows(rounds[first + step], boxes >> step)[at]
        )
        for step in range(depth)
    ]
    return Board(at + 1, pages, columns=columns)
