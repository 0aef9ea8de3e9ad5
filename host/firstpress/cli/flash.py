"""`firstpress flash`."""

from argparse import Namespace

from firstpress.cli.output import complain
from firstpress.errors import Refusal
from firstpress.pads import ports
from firstpress.pads.flash import flash


def main(args: Namespace) -> int:
    paths = ports.distinct(args.port) or ports.candidates()
    if not paths:
        raise Refusal(
            "no Pico with MicroPython is attached; a new one shows up as a drive,"
            " onto which you copy MicroPython's .uf2 file from micropython.org"
        )
    failed = False
    for path in paths:
        try:
            print(f"{path}: {flash(path)}")
        except Refusal as refusal:
            complain(str(refusal))
            failed = True
    return int(failed)
