"""Connects a virtual pad to a hub with no serial port between."""

from collections.abc import Callable

from firstpress.pads.hub import Hub
from firstpress.pads.scheduler import Scheduler
from firstpress.pads.virtual.pad import VirtualPad


def plug_directly(pad: VirtualPad, hub: Hub, path: str, time: Scheduler) -> Callable[[], None]:
    """Plug a pad in under the port's name `path`, and return how to unplug it."""
    pad.on_output = lambda data: hub.received(path, data, time.now_ns())
    hub.opened(path, pad.receive)
    return lambda: hub.closed(path)
