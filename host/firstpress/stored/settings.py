"""The settings file."""

from pathlib import Path

from firstpress.settings import Settings
from firstpress.stored.store import Damaged, Store, set_aside
from firstpress.words import N_

FILE_NAME = "settings.json"

_STORE = Store(
    1,
    N_("%(path)s: %(why)s; mend it, or remove it to start afresh"),
    N_("can't save the settings in %(path)s: %(why)s"),
    by_hand=True,
)


class SettingsFile:
    def __init__(self, folder: Path, *, unattended: bool = False) -> None:
        """Load the file. A slip in editing is refused, if anybody is there to mend it."""
        self._path = path = folder / FILE_NAME
        self.loaded, self.trouble = Settings(), ""
        try:
            if path.is_file():
                self.loaded = _STORE.read(path, Settings)
        except Damaged:
            data = path.read_bytes()
            if (
                data.strip() and bytes(4) not in data and not unattended
            ):  # as no power cut leaves it
                raise
            self.trouble = set_aside(path)

    def save(self, settings: Settings) -> None:
        _STORE.write(self._path, settings)
