"""The settings file."""

from pathlib import Path

from firstpress.files.store import Store
from firstpress.settings import Settings
from firstpress.words import N_

FILE_NAME = "settings.json"

_STORE = Store(
    1,
    N_("%(path)s: %(why)s; mend it, or remove it to start afresh"),
    N_("can't save the settings in %(path)s: %(why)s"),
    by_hand=True,
)


class SettingsFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self.loaded = _STORE.read(self._path, Settings) if self._path.is_file() else Settings()

    def save(self, settings: Settings) -> None:
        _STORE.write(self._path, settings)
