"""The host's real pages and journal over a table in simulated time, which stands still for them."""

import asyncio
import contextlib
from concurrent.futures import ThreadPoolExecutor

from firstpress.records.journal.store import Journal
from firstpress.table.aim import FRESH_NS
from firstpress.units import MS
from firstpress.web.server import serve
from firstpress.web.site import Site


@contextlib.contextmanager
def showing(table, folder, phones=None):
    """Yield the screen's address, and a way to run something in the table's own thread."""
    loop, stack, written = asyncio.new_event_loop(), contextlib.AsyncExitStack(), 0

    def wait_for(coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, loop).result(300)

    async def act(action):
        nonlocal written
        result = action()
        journal.append(*table.commits[written:])
        written = len(table.commits)
        return result

    async def tick():
        """Time passes only for a commit to be answered, and for a new menu to be read."""
        while True:
            fresh_ns = table.station.context.edition.at_ns + FRESH_NS - table.time.now_ns()
            if not table.station.glance().is_stored or fresh_ns > 0:
                await act(lambda ns=fresh_ns: table.wait(max(ns, 6 * MS)))
            await asyncio.sleep(0.02)

    async def begin():
        stack.callback(asyncio.create_task(tick()).cancel)
        return await stack.enter_async_context(serve(table.station, Site(0, folder, phones)))

    with (
        contextlib.closing(loop),
        contextlib.closing(Journal(folder)) as journal,
        ThreadPoolExecutor(1) as thread,
    ):
        thread.submit(loop.run_forever)
        try:
            yield wait_for(begin()), lambda action: wait_for(act(action))
        finally:
            wait_for(stack.aclose())
            loop.call_soon_threadsafe(loop.stop)
