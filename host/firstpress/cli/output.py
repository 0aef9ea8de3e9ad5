"""Messages for the person at the terminal."""

import sys


def inert(text: str) -> str:
    """Return one line, whatever a name, a file or a device has put into the text."""
    return "".join(c if c.isprintable() or c == "\xa0" else ascii(c)[1:-1] for c in text)


def complain(text: str) -> None:
    print(f"firstpress: {inert(text)}", file=sys.stderr)
