"""The settings file."""

from pathlib import Path

from firstpress.settings import Settings
from firstpress.stored.store import Damaged, Store, set_aside
from firstpress.words import N_

FILE_NAME = "settings.json"

_STORE = Store(
    N_("can't save the settings in %(path)s: %(why)s"),
    N_("%(path)s: %(why)s; mend it, or remove it to start afresh"),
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
            is_edited = data.strip() and bytes(4) not in data  # A power cut leaves zeros, or none.
            if is_edited and not unattended:
                raise
            self.trouble = set_aside(path)

    def save(self, settings: Settings) -> None:
        _STORE.write(self._path, settings)
