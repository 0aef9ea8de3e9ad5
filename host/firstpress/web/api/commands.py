"""A program's commands. They choose from the referee's menu, as a person would."""

from firstpress.activities.lobby import Start
from firstpress.errors import Refusal
from firstpress.pads.cues import seat_hz
from firstpress.pads.protocol import command
from firstpress.station import Station
from firstpress.table import inputs as m
from firstpress.table.aim import Sight
from firstpress.table.events import Refused
from firstpress.table.seats import REFEREE
from firstpress.web.api import types as do
from firstpress.web.api.state import state_of
from firstpress.words import N_


class Commands:
    def __init__(self, station: Station) -> None:
        self._station = station
        self._refusals: list[Refused] = []
        self._sight = Sight()
        station.listen(Refused, self._refusals.append)

    def carry_out(self, given: do.Command) -> None:
        """Raise a refusal if it isn't possible now."""
        match given:
            case do.Light(seat, colour, ms):
                self._to_pad(seat, command("light", colour.lstrip("#").strip().lower(), ms))
            case do.Sound(seat, hz, ms):
                if not self._station.context.settings.sound:
                    raise Refusal("The table's sound is off.")
                self._to_pad(seat, command("tone", hz or seat_hz(seat), ms))
            case _:
                self._to_table(given)

    def _to_table(self, given: do.Command) -> None:
        meant, edition = self._meant(given), self._station.context.edition.number
        now_ns = self._station.scheduler.now_ns()
        if isinstance(meant, str):
            seen = self._sight.seen(given, now_ns) if _moves_on(given) else None
            meant = m.Choose(meant, REFEREE, seen)
        self._station.send(m.Command(meant))
        if self._refusals:
            raise Refusal(self._refusals.pop().why)
        self._sight.note(given, edition, now_ns)

    def _to_pad(self, number: int, line: bytes) -> None:
        seat = self._station.context.seats.get(number)
        if not seat or seat.device not in self._station.hub.pads:
            raise Refusal("Seat %(seat)d has no pad that is plugged in.", seat=number)
        self._station.hub.send(seat.device, line)

    def _meant(self, given: do.Command) -> str | m.Input:
        table, view = self._station.table, self._station.view(REFEREE)
        screen, menu = state_of(view).screen, view.menu
        keys = {key.partition(":")[0]: key for key in reversed(menu.items)}
        meant: str | m.Input | None
        offered = view.screen == "resume" and isinstance(given, do.Start)  # It would be lost.
        if view.asking or view.screen == "phones" or offered:
            raise Refusal("The screen waits for a person: a question or the phones' page is open.")
        match given:
            case do.Start(game):
                meant = Start(game) if table.finished or not table.root.staged else None
                why = N_("Another game is on.")
            case do.Quit():
                meant, why = keys.get("quit") or keys.get("end"), N_("There is no way out here.")
            case do.Undo():
                meant, why = keys.get("undo"), ""
            case do.Resume():
                meant = keys.get("go") if screen.paused else keys.get("resume")
                why = N_("Nothing is paused.")
            case do.Pause():
                can = view.mode.played or "pause" in keys or view.screen == "intro"
                meant, why = (
                    m.Pause() if can and not screen.paused else None,
                    N_("Nothing is being played."),
                )
            case _ if screen.paused:
                meant, why = None, N_("The game is paused.")
            case do.Arm():
                meant = keys.get("arm")
                why = (
                    N_("The buzzers are armed.") if screen.armed else N_("There is nothing to arm.")
                )
            case do.Right(seat) | do.Wrong(seat):
                meant, why = keys.get(type(given).__name__.lower()), N_("Nobody is answering.")
                if meant and seat not in (None, screen.turn):
                    raise Refusal("Seat %(seat)d is not the one who is answering.", seat=seat)
            case _:
                meant = menu.main or keys.get("arm") or keys.get("next")
                why = N_("Nothing comes next by itself.")
        if not meant:
            raise Refusal(why)
        return meant


def _moves_on(given: do.Command) -> bool:
    """Tell whether a second one would land on something else, such as the next player."""
    if isinstance(given, do.Right | do.Wrong):
        return given.seat is None
    return isinstance(given, do.Next | do.Undo | do.Quit)
