"""Who may read the data folder."""

import contextlib
import stat
from pathlib import Path

_OURS = {"journal", "running", "settings", "players", "questions", "classes", "decks", "quizzes"}


def make_private(folder: Path) -> None:
    """Create the folder if need be, and close what First Press keeps in it to all other users.

    A folder that holds other things may be a shared one, and is itself left open.
    """
    folder.mkdir(0o700, parents=True, exist_ok=True)
    everything = list(folder.iterdir())
    ours = [path for path in everything if path.name.partition(".")[0] in _OURS]
    for path in [*ours, folder] if ours == everything else ours:
        with contextlib.suppress(OSError):  # A memory stick's file system has no owners.
            path.chmod(stat.S_IMODE(path.stat().st_mode) & 0o700)
