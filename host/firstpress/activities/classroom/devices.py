"""Which device is whose. One that is nobody's is a station, at which pupils take turns."""

from collections.abc import Iterator, Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from firstpress.table.activity import Context
from firstpress.table.seats import LOBBY_SEATS, Seat


class Devices(Struct, frozen=True):
    owners: dict[str, int] = field(default_factory=dict)  # the pupil of each device
    newcomers: frozenset[str] = frozenset()  # phones that have still to say whose they are

    def is_personal(self, device: str) -> bool:
        return device in self.owners or device in self.newcomers

    def owned_by(self, device: str, pupil: int | None) -> "Devices":
        """With None, it is shared."""
        owners = {each: who for each, who in self.owners.items() if each != device}
        owners |= {} if pupil is None else {device: pupil}
        return Devices(owners, self.newcomers - {device})

    def freed(self, pupil: int) -> "Devices":
        own = {device for device, who in self.owners.items() if who == pupil}
        owners = {device: who for device, who in self.owners.items() if device not in own}
        return Devices(owners, self.newcomers | own)

    def among(self, devices: set[str], new: set[str]) -> "Devices":
        owners = {device: who for device, who in self.owners.items() if device in devices}
        return Devices(owners, (self.newcomers | new) & devices - owners.keys())

    def seats(self, table: Context) -> dict[int, int]:
        """Return the seat of each pupil who has a device."""
        own = table.seats.items()
        return {self.owners[seat.device]: n for n, seat in own if seat.device in self.owners}

    def stations(self, table: Context) -> tuple[int, ...]:
        free = (seat for seat in table.seats.values() if not self.is_personal(seat.device))
        here = sorted(seat.number for seat in free if not seat.is_away(table.connected))
        return tuple(here[:LOBBY_SEATS])


class NamedSeats(Mapping[int, Seat]):
    """Seats under their pupils' names, which never get to the table's own."""

    def __init__(self, seats: Mapping[int, Seat], names: Mapping[int, str]) -> None:
        self._seats, self._names = seats, names

    def __getitem__(self, number: int) -> Seat:
        seat = self._seats[number]
        return replace(seat, label=self._names[number]) if number in self._names else seat

    def __contains__(self, number: object) -> bool:
        return number in self._seats

    def __iter__(self) -> Iterator[int]:
        return iter(self._seats)

    def __len__(self) -> int:
        return len(self._seats)
