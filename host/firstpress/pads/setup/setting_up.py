"""From a Pico in any state to a pad: MicroPython if it needs that, and then the firmware."""

import contextlib
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from firstpress.errors import Refusal
from firstpress.pads import ports
from firstpress.pads.setup import drives, flash
from firstpress.pads.setup.micropython import Board, Image
from firstpress.words import N_

DOWNLOADING = N_("Downloading MicroPython")
COPYING = N_("Copying MicroPython to the Pico")
RESTARTING = N_("Waiting for the Pico to restart")
FLASHING = N_("Copying the firmware")

Progress = Callable[[str, float], object]
"""Is told the step, marked with N_, and how much of it is done."""

PATIENCE_S = 30

_T = TypeVar("_T")


def from_drive(drive: drives.Drive, image: Image, progress: Progress) -> str:
    """Set up a Pico that shows as a drive, and return what was done."""
    others = _ports()
    drives.write(drive, image, partial(progress, COPYING))
    progress(RESTARTING, 0)
    path = _await(lambda: filter(_opens, _ports() - others))
    if not path:
        raise Refusal(
            "the Pico at %(path)s did not come back with MicroPython: replug it, and try again",
            path=drive.path,
        )
    return flash.flash(path, partial(progress, FLASHING))


def from_port(path: str, image_for: Callable[[Board], Image], progress: Progress) -> str:
    """Set up a Pico on a port, and return what was done. A new MicroPython keeps its files."""
    try:
        return flash.flash(path, partial(progress, FLASHING))
    except flash.Outdated as outdated:
        board = outdated.board
    image, others = image_for(board), set(drives.find())
    if image.chip != board.chip:
        raise Refusal("%(name)s is not for a %(board)s", name=image.name, board=board.title)
    progress(RESTARTING, 0)
    flash.restart_as_drive(path)
    if not (drive := _await(lambda: set(drives.find()) - others)):
        raise Refusal("the Pico's drive has not shown up: mount it, and try again")
    return from_drive(drive, image, progress)


def _ports() -> set[str]:
    return set(ports.candidates() or ports.candidates() or ())  # A scan fails as a device goes.


def _opens(path: str) -> bool:
    """Tell whether a port can be opened yet. Permissions can lag behind a new device."""
    with contextlib.suppress(Refusal):
        ports.open_port(path).close()
        return True
    return False


def _await(look: Callable[[], Iterable[_T]]) -> _T | None:
    deadline = time.monotonic() + PATIENCE_S
    while not (found := next(iter(look()), None)) and time.monotonic() < deadline:
        time.sleep(0.2)
    return found
