"""`firstpress flash`."""

import contextlib
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import rich.progress
from rich.console import Console

from firstpress.cli.output import complain
from firstpress.errors import Refusal
from firstpress.pads import ports
from firstpress.pads.setup import drives, micropython, setting_up
from firstpress.pads.setup.micropython import BOARDS, Board, Image
from firstpress.system.disk import data_folder
from firstpress.words import _


def main(args: Namespace) -> int:
    own = micropython.from_file(args.uf2) if args.uf2 else None
    picos: list[drives.Drive | str] = [*map(_named_drive, args.drive), *ports.distinct(args.port)]
    picos = picos or [*drives.find(), *(ports.candidates() or ())]
    if not picos:
        raise Refusal(
            "no Pico is attached: use a cable that carries data, and if it still isn't found,"
            " hold its BOOTSEL button as you plug it in"
        )

    def image_for(progress: setting_up.Progress, board: Board) -> Image:
        told = partial(progress, setting_up.DOWNLOADING)
        return own or micropython.official(board, data_folder(None), told)

    def set_up(pico: drives.Drive | str) -> str:
        if isinstance(pico, str):
            with _bar() as progress:
                done = setting_up.from_port(pico, partial(image_for, progress), progress)
            return f"{pico}: {done}"
        choice = own or BOARDS.get(args.board) or _ask(pico)
        with _bar() as progress:
            image = image_for(progress, choice) if isinstance(choice, Board) else choice
            return f"{pico.path}: {setting_up.from_drive(pico, image, progress)}"

    failed = False
    for pico in picos:
        try:
            print(set_up(pico))
        except Refusal as refusal:
            complain(str(refusal))
            failed = True
    return int(failed)


def _named_drive(path: Path) -> drives.Drive:
    if not (drive := drives.drive_at(path)):
        raise Refusal("%(path)s is not a Pico's drive", path=path)
    return drive


def _ask(drive: drives.Drive) -> Board:
    """Ask which board a drive is. It tells its chip, but not whether the board has a radio."""
    boards = micropython.boards_with(drive.chip)
    names = {"path": drive.path, "boards": " / ".join(boards)}
    with contextlib.suppress(EOFError):
        while sys.stdin.isatty():
            answer = input(_("Which board is at %(path)s (%(boards)s)? ", **names))
            if board := boards.get(answer.strip().lower()):
                return board
    raise Refusal("say which board is at %(path)s, with --board %(boards)s", **names)


@contextlib.contextmanager
def _bar() -> Iterator[setting_up.Progress]:
    console = Console(stderr=True)
    with rich.progress.Progress(
        console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda step, share: bar.update(task, description=_(step), completed=share)
