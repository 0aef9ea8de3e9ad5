"""Who gets which seat, and when."""

import contextlib
import unicodedata
from itertools import count

from msgspec.structs import replace

from firstpress.errors import Refusal
from firstpress.table import inputs as m
from firstpress.table.activity import Activity
from firstpress.table.seats import MAX_NAME_LENGTH, MAX_SEATS, Seat, kind_of
from firstpress.words import _


def bare(name: str) -> str:
    """Leave out what people type in different ways: capitals, accents, spaces and marks."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


class Joining:
    """Nothing else changes the table's seats."""

    def __init__(self, root: Activity) -> None:
        self._root = root
        self._table = root.table
        self._seats = root.table.seats
        self.locked = False
        self.handing_over: int | None = None  # a seat that waits for its new device
        self._expected: dict[str, Seat] = {}  # from an earlier evening, by their devices
        self._kept = m.Players()

    def take(self, given: m.Input) -> bool:
        seats = self._seats
        match given:
            case m.Sit(device, bot, label=label):
                if not seats.of(device):
                    number = self.seat_for(given)
                    self._root.cue([number], "left")
                    if (known := self._expected.pop(device, None)) and number not in seats:
                        seats[number] = replace(known, number=number)
                    seats.sit(number, device, bot, label)
                    self._tell_apart(number)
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
                self._tell_apart(seat)
            case m.Players(players):
                self._kept, self._expected = given, {seat.device: seat for seat in players}
                for each in players:
                    if not each.is_away(self._table.connected):
                        self.take(m.WelcomeBack(each.device))
            case m.WelcomeBack(device):
                if device in self._expected:
                    with contextlib.suppress(Refusal):  # They wait like any newcomer.
                        self.take(m.Sit(device))
            case m.RestoreSeats():
                self._restore(given)
            case m.Lock(on):
                self.locked = on
            case m.Invitation():
                self._table.invitation = given
            case _:
                return False
        return True

    def seat_for(self, sit: m.Sit) -> int:
        """Return the seat that a device would get, or refuse it."""
        kind = kind_of(sit.device)
        wanted = sit.seat or (self.handing_over or self._namesake(sit) if kind == "phone" else None)
        if self.locked and not (sit.seat or sit.bot or kind == "touch"):
            raise Refusal("The lobby is locked.")
        number, known = (
            self._number_for(wanted, phone=kind == "phone"),
            self._expected.get(sit.device),
        )
        own = known and known.number <= self._root.path()[-1].most_seats and not wanted
        return known.number if known and own and known.number not in self._seats else number

    def remember(self) -> None:
        """Have the players kept, if they have changed."""
        seated = {seat.device: seat for seat in self._seats.values() if not seat.bot}
        names = {bare(seat.label) for seat in seated.values() if seat.label}
        self._expected = {
            device: seat
            for device, seat in self._expected.items()
            if device not in seated and bare(seat.label) not in names
        }
        known = (*seated.values(), *self._expected.values())[:MAX_SEATS]
        players = tuple(seat for seat in known if seat.label or seat.head_start_s or seat.gentle)
        if {*players} != {*self._kept.seats}:
            self._kept = m.Players(players)
            self._table.emit(self._kept)

    def _tell_apart(self, number: int) -> None:
        """Number a name that another seat has, and say so."""
        name = self._seats[number].label
        taken = {bare(seat.name) for seat in self._seats.values() if seat.number != number}
        if bare(name) and bare(name) in taken:
            others = (f"{name[: MAX_NAME_LENGTH - 3]} {n}" for n in count(2))
            label = next(other for other in others if bare(other) not in taken)
            self._seats[number] = replace(self._seats[number], label=label)
            told = _(
                "Somebody is called %(name)s already, so this is %(label)s.", name=name, label=label
            )
            self._table.send(m.Announce(told))

    def vacant(self) -> int | None:
        """Return the seat that a free device takes over in mid-game, if any."""
        if not self._root.closed:
            return None
        away = [s for s in self._seats.values() if s.is_away(self._table.connected)]
        unplugged = [seat.number for seat in away if seat.kind == "pad"]
        return self.handing_over or (unplugged[0] if len(unplugged) == 1 else None)

    def _number_for(self, wanted: int | None, *, phone: bool = False) -> int:
        if wanted and wanted in self._seats:
            return wanted
        path = self._root.path()
        host = next((each for each in path if phone and each.mode.admits_phones), None)
        if not host and (why := self._root.closed):
            raise Refusal(why)
        front = host or path[-1]
        if (number := self._seats.free(front.most_seats)) is None:
            raise Refusal(front.when_full, most=front.most_seats)
        return number

    def _namesake(self, sit: m.Sit) -> int | None:
        """A new phone takes the seat of a lost one of its name, unless a game is being played."""
        root = self._root
        if not bare(sit.label) or (root.closed and not root.path()[-1].mode.open_to_all):
            return None
        for seat in self._seats.values():
            lost = seat.kind == "phone" and seat.is_away(self._table.connected)
            if lost and bare(seat.label) == bare(sit.label):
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
