"""`firstpress roster`."""

from argparse import Namespace

from firstpress.cli.output import complain
from firstpress.reading.classes.roster import roster_reading
from firstpress.system.disk import read_bytes
from firstpress.system.worker import limited


def main(args: Namespace) -> None:
    reading = limited(roster_reading, str(args.file), read_bytes(args.file))
    print(*reading.settled(), sep="\n")
    for note in reading.all_notes:
        complain(note)
