"""The heats to come, and how long they will take."""

from msgspec import Struct

from firstpress.activities.classroom.competition import Competition, short_names
from firstpress.activities.classroom.plan import AnyDraw
from firstpress.activities.classroom.steps import Winners
from firstpress.contests.draw import Heat
from firstpress.contests.length import expected_seconds
from firstpress.contests.relay import Relay
from firstpress.errors import Refusal
from firstpress.table.activity import Context
from firstpress.words import ngettext


class Schedule(Struct, frozen=True):
    """All that is too costly to work out at every press."""

    competition: Competition
    draw: AnyDraw  # before the real one, as it would be
    stations: tuple[int, ...]  # the seats at which pupils can play
    names: list[str]
    upcoming: list[Heat]
    heats_left: int
    seconds_left: int
    trouble: str  # why the next heat can't be played

    @property
    def winners(self) -> Winners:
        first = self.draw.standings()[0]
        if isinstance(self.draw, Relay):
            return Winners(teams=tuple(sorted({self.draw.teams[pupil] for pupil in first})))
        return Winners(tuple(self.names[pupil] for pupil in first))

    def seating(self, heat: Heat) -> dict[int, int]:
        """Return a heat's pupils by their seats. A team keeps its own."""
        if isinstance(self.draw, Relay):
            teams = self.draw.teams
            at = {teams[pupil]: pupil for pupil in heat.pupils}
        else:
            at = dict(enumerate(heat.pupils))
        return {seat: at[index] for index, seat in enumerate(self.stations) if index in at}


def look_ahead(table: Context, competition: Competition, stations: tuple[int, ...]) -> Schedule:
    plan = competition.plan
    draw = competition.draw or plan.drawn(competition.order, len(stations))
    heats, seconds, trouble = draw.forecast(), 0, ""
    heats[1:] = [heat for heat in heats[1:] if heat.extra != "decider"]  # It takes a tie.
    try:
        taken_s = [bout.took_s for bout in competition.bouts]
        seconds = expected_seconds(heats, lambda size: plan.play_seconds(table, size), taken_s)
    except Refusal as refusal:
        trouble = f"{refusal}."
    if (missing := draw.size - len(stations)) > 0:
        trouble = ngettext(
            "This takes one more pad. Plug in and press a button, or press S, G or K.",
            "This takes %(num)d more pads. Plug in and press a button, or press S, G or K.",
            missing,
        )
    names = short_names(competition.pupils)
    return Schedule(competition, draw, stations, names, draw.upcoming, len(heats), seconds, trouble)
