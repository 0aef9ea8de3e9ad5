"""Puts the firmware on a Pico, through MicroPython's raw REPL."""

import contextlib
import hashlib
import io
import time
from collections.abc import Callable, Iterator
from typing import Any

import serial
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from firstpress.errors import Refusal
from firstpress.pads import firmware
from firstpress.pads.link import Joined, Link, port_fault
from firstpress.pads.ports import open_port
from firstpress.pads.scheduler import host_ns
from firstpress.pads.setup.micropython import Board, board_called
from firstpress.words import N_, _

OLDEST_MICROPYTHON = (1, 27)
MANIFEST = "pad/installed.txt"  # the digests of what was flashed, to tell the owner's changes by
_ANSWER_S = 3
_GREETINGS = 80  # a tenth of a second apart, while the pad compiles its files

_HELPERS = """
import binascii, hashlib, os, sys
def read(path):
    try:
        with open(path, 'rb') as file:
            return file.read()
    except OSError:
        return None
def exists(path):
    try:
        return bool(os.stat(path))
    except OSError:
        return False
def digest(path):
    data = read(path)
    return data is not None and binascii.hexlify(hashlib.sha256(data).digest()).decode()
"""


def files() -> dict[str, bytes]:
    """Return the firmware by its paths on the Pico, with main.py last."""
    root = firmware.directory()
    paths = [*sorted(root.glob("pad/*.py")), root / "main.py"]
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


class Outdated(Refusal):
    """The board is a known one, whose MicroPython can be renewed."""

    board: Board


def flash(path: str, progress: Callable[[float], object] = bool) -> str:
    """Install or update the firmware, start it, and return what was done."""
    with _connected(path) as board:
        return install(board, progress)


def restart_as_drive(path: str) -> None:
    with _connected(path) as board:
        board.enter_raw_repl(timeout_overall=_ANSWER_S)
        with contextlib.suppress(TransportError, OSError):  # It may be gone before it answers.
            board.exec_raw_no_follow("import machine; machine.bootloader()")


@contextlib.contextmanager
def _connected(path: str) -> Iterator[Any]:
    open_port(path).close()  # for its clearer reasons
    try:
        # mpremote prints whatever a device says that it doesn't understand.
        with contextlib.redirect_stdout(io.StringIO()):
            board = SerialTransport(path, timeout=0.1)
            with contextlib.closing(board.serial):
                yield board
    except Outdated:
        raise
    except Refusal as refusal:
        raise Refusal(port_fault(path, str(refusal))) from refusal
    except (TransportError, OSError) as error:
        why = str(error).strip().splitlines()[-1]
        raise Refusal(
            "%(path)s failed (%(why)s): replug it, and flash again", path=path, why=why
        ) from error


def install(board: Any, progress: Callable[[float], object] = bool) -> str:
    try:
        board.enter_raw_repl(timeout_overall=_ANSWER_S)
    except TransportError as error:
        raise Refusal(
            "does not answer as MicroPython: hold its BOOTSEL button as you plug it in again"
        ) from error
    try:
        board.exec(_HELPERS)
        _check_version(board)
        done = _copy(board, progress)
    finally:
        with contextlib.suppress(OSError):
            board.exit_raw_repl()
            board.serial.write(b"\x04")  # A soft reset from the plain REPL runs main.py.
    return _("pad %(pad)s %(done)s", pad=_greet(board.serial), done=done)


def _check_version(board: Any) -> None:
    platform, version = board.eval("(sys.platform, sys.implementation.version[:2])")
    if platform != "rp2":
        raise Refusal(
            "is no Pico but a board of the kind '%(platform)s', and was left as it is",
            platform=platform,
        )
    if version < OLDEST_MICROPYTHON:
        found, oldest = (".".join(map(str, each)) for each in (version, OLDEST_MICROPYTHON))
        fault = N_(
            "has MicroPython %(found)s, and needs %(oldest)s or later: get it from micropython.org"
        )
        if known := board_called(board.eval("os.uname().machine")):
            outdated = Outdated(fault, found=found, oldest=oldest)
            outdated.board = known
            raise outdated
        raise Refusal(fault, found=found, oldest=oldest)


def _copy(board: Any, progress: Callable[[float], object]) -> str:
    shipped = files()
    manifest = " ".join(map(_digest, shipped.values())).encode()
    wanted = {**shipped, MANIFEST: manifest}
    found = {name: board.eval(f"digest({name!r})") for name in wanted}
    changed = [name for name, data in wanted.items() if found[name] != _digest(data)]
    if not changed:
        return _("is up to date")
    installed = board.eval(f"read({MANIFEST!r}) or b''").decode(errors="replace").split()
    kept = [_set_aside(board, "pad")] if board.eval("digest('pad')") else []
    board.exec("if not exists('pad'): os.mkdir('pad')")
    # The old firmware stays whole until all of the new one has arrived and been checked.
    for done, name in enumerate(changed):
        progress(done / len(changed))
        board.fs_writefile(f"{name}.new", wanted[name])
        if board.eval(f"digest('{name}.new')") != _digest(wanted[name]):
            raise Refusal("did not store %(name)s correctly: replug it, and flash again", name=name)
    for name in changed:
        if name in shipped and found[name] and found[name] not in installed:
            kept.append(_set_aside(board, name))
    board.exec(f"for name in {changed!r}: os.rename(name + '.new', name)")
    return "; ".join([_("is updated") if installed else _("is ready"), *kept])


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _set_aside(board: Any, name: str) -> str:
    """Keep a file of the owner's that is in the firmware's way."""
    backup = f"{name}.old"
    while board.eval(f"exists({backup!r})"):
        backup += ".old"
    board.exec(f"os.rename({name!r}, {backup!r})")
    return _("its %(name)s is kept as %(backup)s", name=name, backup=backup)


def _greet(port: serial.Serial) -> str:
    link = Link(first_token=0)
    for _attempt in range(_GREETINGS):
        time.sleep(0.1)
        for report in link.receive(port.read(port.in_waiting), host_ns()):
            if isinstance(report, Joined):
                return report.uid
        port.write(link.ask(host_ns()))
    raise Refusal("has the firmware, but it does not start: `mpremote repl` and Ctrl-D show why")
