"""The table in real time: one asyncio loop, with threads only for serial ports and the journal."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from itertools import count
from random import Random

from firstpress.cards.deck import Deck
from firstpress.errors import Refusal
from firstpress.files import players
from firstpress.files.catalogues import speak
from firstpress.files.settings import SettingsFile
from firstpress.journal.store import Commit, Journal
from firstpress.pads.connection import Hardware, connected
from firstpress.pads.direct import plug_directly
from firstpress.pads.pty import PtyPort
from firstpress.pads.referee_box import RefereeBox
from firstpress.pads.scheduler import RealTime
from firstpress.pads.virtual import VirtualPad
from firstpress.settings import Settings
from firstpress.station import Station
from firstpress.table.events import Event, Redraw
from firstpress.table.inputs import Committed, Players, Referee, RefereeButton, Stored
from firstpress.web.server import serve
from firstpress.web.site import Site

RETRY_S = 5  # after which what could not be stored is tried again


@asynccontextmanager
async def open_table(
    deck: Deck,
    journal: Journal,
    settings: SettingsFile,
    hardware: Hardware,
    site: Site,
    tell: Callable[[str], None],
) -> AsyncIterator[tuple[Station, str]]:
    """Yield the running station and the address of its screen. Troubles go to `tell` too."""
    loop, sockets = asyncio.get_running_loop(), count(1)
    retry: asyncio.TimerHandle | None = None
    unstored = ""  # why the journal is behind

    def store(events: list[Event]) -> None:
        if commit := Commit.of(events):
            append(commit)

    def append(*commits: Commit) -> None:
        write = loop.run_in_executor(writer, journal.append, *commits)
        write.add_done_callback(partial(appended, Committed if commits else Stored))

    def appended(answer: type[Committed | Stored], write: asyncio.Future[None]) -> None:
        nonlocal retry, unstored
        stop_retrying()
        fault = str(write.exception() or "")
        if fault and fault != unstored:
            tell(fault)
        unstored, retry = fault, loop.call_later(RETRY_S, append) if fault else None
        station.send(answer(fault))

    def stop_retrying() -> None:
        if retry:
            retry.cancel()

    def keep(changed: Settings) -> None:
        speak(changed.language)
        loop.run_in_executor(writer, settings.save, changed).add_done_callback(written)

    def remember(known: Players) -> None:
        loop.run_in_executor(writer, players.keep, site.folder, known).add_done_callback(written)

    def written(write: asyncio.Future[None]) -> None:
        if error := write.exception():
            station.trouble(str(error))

    def referee(button: RefereeButton) -> None:
        station.send(Referee(button, seen=station.context.edition.number))

    def connect(pad: VirtualPad) -> Callable[[], None]:
        if sys.platform == "win32":  # which has no pseudo-terminals
            return plug_directly(pad, station.hub, f"bot{next(sockets)}", station.scheduler)
        pty = PtyPort(pad)
        ports.add(pty.path)

        def disconnect() -> None:
            ports.remove(pty.path)
            pty.close()

        return disconnect

    def plug(pad: VirtualPad) -> Callable[[], None]:
        disconnect = connect(pad)

        def unplug() -> None:
            disconnect()
            pad.power_off()

        return unplug

    async with AsyncExitStack() as stack:
        writer = stack.enter_context(ThreadPoolExecutor(1, "journal"))
        speak(settings.loaded.language)
        station = Station(deck, settings.loaded, RealTime(), Random(), plug)
        station.on_trouble = tell
        station.listeners.append(store)
        station.listen(Settings, keep)
        station.listen(Players, remember)
        stack.callback(stop_retrying)
        if settings.trouble:
            station.host_trouble(settings.trouble)
        try:
            station.send(players.load(site.folder))
        except Refusal as refusal:
            station.trouble(str(refusal))
        try:
            if unfinished := journal.unfinished():
                station.offer(unfinished)
        except Refusal as refusal:
            station.trouble(str(refusal))
        if hardware.referee_box:
            box = RefereeBox(
                hardware.referee_box,
                lambda b: loop.call_soon_threadsafe(referee, b),
                station.host_trouble,
            )
            stack.callback(box.close)
            station.listen(
                Redraw, lambda it: box.show(station.view().mode.armed) if it.shared else None
            )
        ports = await stack.enter_async_context(
            connected(station.hub, hardware, station.host_trouble)
        )
        stack.callback(station.close)
        yield station, await stack.enter_async_context(serve(station, site, ports))
