"""The heats to come, where they are played, and how long they will take."""

from collections.abc import Sequence

from msgspec import Struct

from firstpress.activities.classroom.competition import Competition, short_names
from firstpress.activities.classroom.devices import Devices
from firstpress.activities.classroom.plan import AnyDraw
from firstpress.activities.classroom.steps import Winners
from firstpress.cards.deck import Deck
from firstpress.contests.draw import FINAL, Heat
from firstpress.contests.length import expected_seconds
from firstpress.contests.relay import Relay
from firstpress.errors import Refusal
from firstpress.table.activity import Context
from firstpress.words import _, ngettext

_ROOM_ON_DEVICES = 4  # for a heat, where there are no pads to go by


class Schedule(Struct, frozen=True):
    """All that is too costly to work out at every press."""

    competition: Competition
    draw: AnyDraw  # before the real one, as it would be
    stations: tuple[int, ...]  # the seats at which pupils can take turns
    own_seats: dict[int, int]  # by pupil
    room: int  # for one heat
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
        return Winners(tuple(first))

    def seating(self, heat: Heat) -> dict[int, int]:
        """Return a heat's pupils by their seats. A team keeps its own, and a final has the pads."""
        at_pads = heat.round == FINAL and len(heat.pupils) <= len(self.stations)
        own = {} if at_pads else {self.own_seats[p]: p for p in heat.pupils if p in self.own_seats}
        if isinstance(self.draw, Relay) and not own:
            teams = self.draw.teams
            at = {teams[pupil]: pupil for pupil in heat.pupils}
        else:
            at = dict(enumerate(pupil for pupil in heat.pupils if pupil not in own.values()))
        return {seat: at[index] for index, seat in enumerate(self.stations) if index in at} | own


def room_for(competition: Competition, stations: Sequence[int], own_seats: dict[int, int]) -> int:
    on_devices = all(pupil in own_seats for pupil in competition.present) and bool(own_seats)
    return _ROOM_ON_DEVICES if on_devices and len(stations) < 2 else len(stations)


def look_ahead(table: Context, competition: Competition, devices: Devices) -> Schedule:
    plan, present = competition.plan, competition.present
    stations, own = devices.stations(table), devices.seats(table)
    room, names = room_for(competition, stations, own), short_names(competition.pupils)
    # With too few pupils for a draw, it is shown as it would be for two.
    draw = competition.draw or plan.drawn(competition.order if len(present) > 1 else (0, 1), room)
    heats, seconds, trouble = draw.forecast(), 60 * plan.minutes, ""
    heats[1:] = [heat for heat in heats[1:] if heat.extra != "decider"]  # It takes a tie.
    lacking = sum(pupil not in own for pupil in present)
    if plan.is_lesson:
        if len(present) - lacking < 2:
            trouble = _("It takes two pupils with their own devices. Let them scan the code.")
        elif plan.is_quiz and not (plan.spelt or table.supply(Deck).paired):
            trouble = _("A quiz on the words takes a list of pairs, such as “owl = pöllö”.")
    else:
        # Side by side, a round takes as long as one heat.
        together = not (lacking or plan.is_quiz)
        timed = list({heat.round: heat for heat in heats}.values()) if together else heats
        try:
            taken_s = [bout.took_s for bout in competition.bouts]
            seconds = expected_seconds(timed, lambda size: plan.play_seconds(table, size), taken_s)
        except Refusal as refusal:
            trouble = f"{refusal}."
        if len(present) < 2 and not competition.draw:
            trouble = _("It takes two pupils with their own devices. Let them scan the code.")
        elif (missing := min(draw.size, lacking if own else draw.size) - len(stations)) > 0:
            trouble = ngettext(
                "This takes one more pad. Plug in and press a button, or press S, G or K.",
                "This takes %(num)d more pads. Plug in and press a button, or press S, G or K.",
                missing,
            )
    upcoming = draw.upcoming
    return Schedule(
        competition, draw, stations, own, room, names, upcoming, len(heats), seconds, trouble
    )
