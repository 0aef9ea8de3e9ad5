"""Which device is whose. One that is nobody's is shared: pupils take turns at it."""

from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from firstpress.table.activity import Context
from firstpress.table.seats import LOBBY_SEATS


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

    def swapped(self, new: Mapping[str, str]) -> "Devices":
        """Return them after each of some devices has been replaced by a new one."""
        return replace(self, owners={new.get(old, old): who for old, who in self.owners.items()})

    def among(self, devices: set[str], new: set[str]) -> "Devices":
        owners = {device: who for device, who in self.owners.items() if device in devices}
        return Devices(owners, (self.newcomers | new) & devices - owners.keys())

    def seats(self, table: Context) -> dict[int, int]:
        """Return the seat of each pupil who has a device."""
        own = table.seats.items()
        return {self.owners[seat.device]: n for n, seat in own if seat.device in self.owners}

    def shared_seats(self, table: Context) -> tuple[int, ...]:
        free = (seat for seat in table.seats.values() if not self.is_personal(seat.device))
        here = sorted(seat.number for seat in free if not seat.is_away(table.connected))
        return tuple(here[:LOBBY_SEATS])
