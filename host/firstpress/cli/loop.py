"""The event loop of a command that runs until it is stopped."""

import asyncio
import ctypes
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

T = TypeVar("T")


def stop(stopped: asyncio.Future[None]) -> None:
    if not stopped.done():
        stopped.set_result(None)


def run_until_stopped(serve: Callable[[asyncio.Future[None]], Awaitable[T]]) -> T:
    """Run `serve` with a future that Ctrl-C or SIGTERM completes."""

    async def main() -> T:
        loop = asyncio.get_running_loop()
        if sys.platform == "win32":
            _sharpen_timers(loop)
        stopped: asyncio.Future[None] = loop.create_future()

        for number in (signal.SIGINT, signal.SIGTERM):
            try:
                loop.add_signal_handler(number, stop, stopped)
            except NotImplementedError:  # on Windows
                signal.signal(
                    number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop, stopped)
                )
        return await serve(stopped)

    return asyncio.run(main())


def _sharpen_timers(loop: asyncio.AbstractEventLoop) -> None:
    """Make Windows's timers good to a millisecond."""
    # Windows wakes a program every 16 ms, and before Python 3.13 the loop's clock is as coarse.
    vars(loop).update(time=time.perf_counter, _clock_resolution=1e-6)
    if libraries := getattr(ctypes, "windll", None):
        libraries.winmm.timeBeginPeriod(1)
