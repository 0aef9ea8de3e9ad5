"""Who gets which seat, and when."""

import unicodedata

from msgspec.structs import replace

from firstpress.errors import Refusal
from firstpress.table import inputs as m
from firstpress.table.activity import Activity
from firstpress.table.seats import kind_of


def _bare(name: str) -> str:
    """Leave out what people type in different ways: capitals, accents, spaces and marks."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


class Joining:
    """Nothing else changes the table's seats."""

    def __init__(self, root: Activity) -> None:
        self._root = root
        self._table = root.table
        self._seats = root.table.seats
        self.locked = False
        self.invitation = m.Invitation()
        self.handing_over: int | None = None  # a seat that waits for its new device

    def take(self, given: m.Input) -> bool:
        seats = self._seats
        match given:
            case m.Sit(device, bot, label=label):
                if not seats.of(device):
                    number = self.seat_for(given)
                    self._root.cue([number], "left")
                    seats.sit(number, device, bot, label)
                    self._root.cue([number], "seated")
                    self._table.send(m.SeatsChanged())
            case m.Join(seat):
                taken = {each.device for each in seats.values()}
                device = min({f"touch:{n}" for n in range(1, len(taken) + 2)} - taken)
                self.take(m.Sit(device, seat=seat))
            case m.AddBot(seat=seat):
                self._number_for(seat)
                self._table.emit(given)
            case m.Leave(seat) if seat in seats:
                self._root.cue([seat], "left")
                del seats[seat]
                self._table.send(m.SeatsChanged())
            case m.HandOver(seat):
                self.handing_over = None if seat == self.handing_over else seat
            case m.ChangeSeat(seat, changes) if seat in seats:
                seats[seat] = replace(seats[seat], **changes)
            case m.RestoreSeats():
                self._restore(given)
            case m.Lock(on):
                self.locked = on
            case m.Invitation():
                self.invitation = given
            case _:
                return False
        return True

    def seat_for(self, sit: m.Sit) -> int:
        """Return the seat that a device would get, or refuse it."""
        kind = kind_of(sit.device)
        wanted = sit.seat or (self.handing_over or self._namesake(sit) if kind == "phone" else None)
        if self.locked and not (sit.seat or sit.bot or kind == "touch"):
            raise Refusal("The lobby is locked.")
        return self._number_for(wanted)

    def vacant(self) -> int | None:
        """Return the seat that a free device takes over in mid-game, if any."""
        if not self._root.closed:
            return None
        away = [s for s in self._seats.values() if s.is_away(self._table.connected)]
        unplugged = [seat.number for seat in away if seat.kind == "pad"]
        return self.handing_over or (unplugged[0] if len(unplugged) == 1 else None)

    def _number_for(self, wanted: int | None) -> int:
        if wanted and wanted in self._seats:
            return wanted
        if why := self._root.closed:
            raise Refusal(why)
        front = self._root.path()[-1]
        if (number := self._seats.free(front.most_seats)) is None:
            raise Refusal(front.when_full, most=front.most_seats)
        return number

    def _namesake(self, sit: m.Sit) -> int | None:
        """A new phone takes the seat of a lost one of its name, unless a game is being played."""
        root = self._root
        if not _bare(sit.label) or (root.closed and not root.path()[-1].mode.open_to_all):
            return None
        for seat in self._seats.values():
            lost = seat.kind == "phone" and seat.is_away(self._table.connected)
            if lost and _bare(seat.label) == _bare(sit.label):
                return seat.number
        return None

    def _restore(self, saved: m.RestoreSeats) -> None:
        seats, self.locked = self._seats, saved.locked
        self._root.cue(seats, "left")
        seats.clear()
        seats.update({seat.number: seat for seat in saved.seats})
        self._root.cue(seats, "seated")
        # A bot that had the same name in this run must not answer for the saved one.
        for seat in saved.seats:
            if seat.bot:
                seats[seat.number] = replace(seat, device=f"{seat.device}-before")
                self._table.emit(m.AddBot(seat.bot, seat.number))
        if any(seat.kind == "phone" for seat in saved.seats):
            self._table.emit(m.Phones("on"))
