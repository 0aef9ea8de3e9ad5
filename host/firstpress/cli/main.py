"""Runs a command, and turns every refusal into one line and an exit status."""

import importlib
import io
import os
import sys
from collections.abc import Sequence

from firstpress.cli.arguments import parse
from firstpress.cli.output import complain
from firstpress.errors import Refusal
from firstpress.system.catalogues import speak


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    speak()
    args = parse(argv)
    try:
        # Imported on demand: only `run` has to wait for the web server to load.
        return importlib.import_module(f"firstpress.cli.{args.command}").main(args) or 0
    except Refusal as refusal:
        complain(str(refusal))
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # What could not be written would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # as in `firstpress race | head -1`
            return 0
        complain(str(error))
        return 1
