"""Who gets which seat, and when."""

import unicodedata

from firstpress.errors import Refusal
from firstpress.table import messages as m
from firstpress.table.activity import Activity
from firstpress.table.evening import Evening
from firstpress.table.room import Room
from firstpress.table.seats import MAX_SEATS, kind_of
from firstpress.words import _


def _bare(name: str) -> str:
    """Leave out what people type in different ways: capitals, accents, spaces and marks."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


class Usher:
    def __init__(self, room: Room, evening: Evening) -> None:
        self._room = room
        self._evening = evening
        self.handing_over: int | None = None  # a seat that waits for its new device

    def join_by_touch(self, seat: int | None, now_ns: int) -> None:
        taken = {each.device for each in self._room.seats.values()}
        device = min({f"touch:{n}" for n in range(1, len(taken) + 2)} - taken)
        self.sit(m.Sit(device, seat=seat), now_ns)

    def leave(self, seat: int, now_ns: int) -> None:
        self._room.cue([seat], "left")
        del self._room.seats[seat]
        self._seats_changed(now_ns)

    def seat_for(self, sit: m.Sit) -> int:
        """Return the seat that a device would get, or refuse it."""
        kind = kind_of(sit.device)
        wanted = sit.seat or (self.handing_over or self._namesake(sit) if kind == "phone" else None)
        if self._room.locked and not (sit.seat or sit.bot or kind == "touch"):
            raise Refusal(_("The lobby is locked."))
        return self.number_for(wanted)

    def number_for(self, wanted: int | None) -> int:
        if wanted in self._room.seats and wanted:
            return wanted
        activity = self._evening.activity
        if self._evening.closed:
            raise Refusal((activity or Activity).wait_to_join())
        if not (activity or self._evening.buzzer) and len(self._room.seats) >= MAX_SEATS:
            raise Refusal(
                _(
                    "All %(most)d seats are taken. A quiz takes more, once it is chosen.",
                    most=MAX_SEATS,
                )
            )
        return self._room.seats.require_free(activity.most_seats if activity else MAX_SEATS)

    def sit(self, sit: m.Sit, now_ns: int) -> None:
        room = self._room
        if room.seats.of(sit.device):
            return
        number = self.seat_for(sit)
        room.cue([number], "left")
        room.seats.sit(number, sit.device, sit.bot, sit.label)
        room.cue([number], "seated")
        self._seats_changed(now_ns)

    def _namesake(self, sit: m.Sit) -> int | None:
        """A new phone takes the seat of a lost one of its name, unless a game is being played."""
        if not _bare(sit.label) or (self._evening.closed and not self._evening.buzzer):
            return None
        for seat in self._room.seats.values():
            lost = seat.kind == "phone" and self._room.is_away(seat)
            if lost and _bare(seat.label) == _bare(sit.label):
                return seat.number
        return None

    def _seats_changed(self, now_ns: int) -> None:
        self.handing_over = None
        self._room.ready.clear()
        self._evening.seats_changed(now_ns)
        self._room.redraw()

    def vacant(self) -> int | None:
        """Return the seat that a free device takes over in mid-game, if any."""
        if not self._evening.closed:
            return None
        unplugged = [
            seat.number
            for seat in self._room.seats.values()
            if self._room.is_away(seat) and seat.kind == "pad"
        ]
        return self.handing_over or (unplugged[0] if len(unplugged) == 1 else None)
