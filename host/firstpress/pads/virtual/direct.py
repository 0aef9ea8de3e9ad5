"""Connects a virtual pad to a hub with no serial port between."""

from collections.abc import Callable

from firstpress.pads.hub import Hub
from firstpress.pads.scheduler import Scheduler
from firstpress.pads.virtual.pad import VirtualPad


def plug_directly(pad: VirtualPad, hub: Hub, path: str, time: Scheduler) -> Callable[[], None]:
    """Return how to unplug it. `path` stands in for its port's name."""
    pad.on_output = lambda data: hub.received(path, data, time.now_ns())
    hub.opened(path, pad.receive)
    return lambda: hub.closed(path)
