"""Connects a hub to this machine's serial ports and sync pin."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from firstpress.pads.gpio.pins import sync_pin
from firstpress.pads.hub import Hub
from firstpress.pads.ports import Ports


class Hardware(NamedTuple):
    ports: Sequence[str]  # if empty, pads are looked for
    sync_gpio: int | str  # a GPIO number, "auto" or "none"
    referee_box: Sequence[int] = ()  # its GPIO numbers


@asynccontextmanager
async def connected(
    hub: Hub, hardware: Hardware, trouble: Callable[[str], None]
) -> AsyncIterator[Ports]:
    ports = Ports(hub, trouble)
    with sync_pin(hardware.sync_gpio, trouble) as pin:
        try:
            hub.pulser.use_pin(pin)
            ports.use(hardware.ports)
            yield ports
        finally:
            hub.pulser.use_pin(None)
            await ports.close()
