"""`firstpress roster`."""

from argparse import Namespace

from firstpress.cli.output import complain
from firstpress.reading.classes.roster import read_roster
from firstpress.system.disk import read_bytes
from firstpress.system.worker import limited


def main(args: Namespace) -> None:
    roster = limited(read_roster, str(args.file), read_bytes(args.file))
    print(*roster.names, sep="\n")
    for note in roster.notes:
        complain(note)
