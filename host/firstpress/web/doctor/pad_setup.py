"""The part of the pads' page that finds Picos which are no pads yet, or old ones."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from firstpress.errors import Refusal
from firstpress.pads.ports import Ports
from firstpress.pads.setup import drives, micropython
from firstpress.station import Station
from firstpress.system.native import library
from firstpress.web.page.markup import macro
from firstpress.words import _

_LOOK_S = 1


class Pico(NamedTuple):
    path: str
    about: str
    choices: dict[str, str]  # each button's label, by its board if that has to be told


class PadSetup:
    """Sets up one Pico at a time, so that there is no doubt which port it comes back on."""

    def __init__(self, station: Station, ports: Ports | None, folder: Path) -> None:
        self._station, self._ports, self._folder = station, ports, folder
        self._drives: dict[str, drives.Drive] = {}
        self._job: asyncio.Task[None] | None = None
        self._step: tuple[str, float] | None = None
        self._done = self._fault = ""

    async def look(self) -> None:
        """Keep looking for blank Picos. It runs while the page is open."""
        while self._ports:
            with contextlib.suppress(OSError):
                self._drives = {str(it.path): it for it in await asyncio.to_thread(drives.find)}
            await asyncio.sleep(_LOOK_S)

    def region(self) -> str:
        picos = [] if self._step else self._picos()
        return macro("doctor/doctor.html", "setup", picos, self._step, self._done, self._fault)

    def begin(self, path: str, board: str) -> None:
        offered = any(it.path == path and board in it.choices for it in self._picos())
        if offered and self._ports and not self._step:
            self._step, self._done, self._fault = ("", 0), "", ""
            self._job = asyncio.create_task(self._set_up(self._ports, path, board))

    def _picos(self) -> list[Pico]:
        doctor = self._station.doctor
        blank = _("A blank Pico. Which board is it?")
        found = [
            Pico(path, blank, {key: it.title for key, it in micropython.boards_with(chip).items()})
            for path, (_path, chip) in self._drives.items()
        ]
        for path in doctor.unusable():
            found.append(Pico(path, _("It is no pad yet."), {"": _("Set it up")}))
        for path in doctor.outdated():
            found.append(Pico(path, _("This pad's firmware is old."), {"": _("Update it")}))
        return found

    async def _set_up(self, ports: Ports, path: str, board: str) -> None:
        try:
            async with ports.lent(path):
                self._done = await asyncio.to_thread(self._work(path, board))
            self._drives.pop(path, None)
        except Refusal as refusal:
            self._fault = str(refusal)
        finally:
            self._step = None

    def _work(self, path: str, board: str) -> Callable[[], str]:
        library("mpremote.transport_serial", _("finding pads"))
        from firstpress.pads.setup import setting_up

        def progress(step: str, share: float) -> None:
            self._step = (step, share)

        def image_for(board: micropython.Board) -> micropython.Image:
            told = partial(progress, setting_up.DOWNLOADING)
            return micropython.official(board, self._folder, told)

        if not (drive := self._drives.get(path)):
            return partial(setting_up.from_port, path, image_for, progress)
        return lambda: setting_up.from_drive(drive, image_for(micropython.BOARDS[board]), progress)
