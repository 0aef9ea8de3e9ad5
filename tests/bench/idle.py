"""What 24 idle pads cost the host: measured on its process, and over a simulated day."""

import gc
import sys
import tempfile
import time
from contextlib import closing
from random import Random

import psutil

from firstpress.cards.deck import classic
from firstpress.pads.virtual.wire import VirtualWire
from firstpress.simulation.table import Simulation
from firstpress.units import SECOND
from tests.bench.model import LINKS, ModelPad
from tests.command import run_table, running
from tests.serial_pads import SerialPads

PADS = 24


def measure(seconds):
    with closing(SerialPads(wired=True)) as pads, tempfile.TemporaryDirectory() as folder:
        flags = pads.add(PADS)
        with running(*run_table(folder), *flags) as host:
            host.out.next()
            time.sleep(1)
            process = psutil.Process(host.pid)
            share = process.cpu_percent(interval=seconds) / 100
            megabytes = process.memory_info().rss / 1e6
            assert not host.err.seen, host.err.seen
    return {"kind": "measured", "seconds": seconds, "share_of_a_core": share, "mb": megabytes}


def simulate(seconds):
    """Return the host's live memory blocks and its processor time, for each twelfth of the time."""
    simulation, rng = Simulation(classic(), seed=1), Random(1)
    clock, hub = simulation.time, simulation.station.hub
    wire = VirtualWire(clock, rng)
    for number in range(PADS):
        pad = ModelPad(
            f"p{number}", LINKS["normal"], clock, rng, hub.received, lambda _, at: wire.drive(at)
        )
        wire.attach(pad)
        hub.opened(pad.name, pad.receive)
    clock.run(15 * SECOND)
    blocks, work = [], []
    for _ in range(12):
        started = time.process_time()
        clock.run(seconds * SECOND // 12)
        work.append(round(time.process_time() - started, 2))
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    pads = simulation.station.arbiter.pads.values()
    assert [(pad.restarts, pad.wire.state(clock.now_ns())) for pad in pads] == [(0, "good")] * PADS
    return {"kind": "simulated", "seconds": seconds, "blocks": blocks, "processor_seconds": work}
