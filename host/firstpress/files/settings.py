"""The settings file. docs/settings.md describes its format."""

from pathlib import Path

import msgspec

from firstpress.errors import Refusal
from firstpress.files.disk import cause, check_format, write_whole
from firstpress.files.text import read_text
from firstpress.table.settings import Settings
from firstpress.words import _

FILE_NAME = "settings.json"
FORMAT = 1


class SettingsFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self.loaded = self._load() if self._path.is_file() else Settings()

    def _load(self) -> Settings:
        try:
            stored = msgspec.json.decode(read_text(self._path), type=dict)
            check_format(self._path, stored.pop("format", FORMAT), FORMAT)
            return msgspec.convert(stored, Settings)
        except (msgspec.DecodeError, RecursionError) as error:
            raise Refusal(
                _(
                    "%(path)s: %(why)s; mend it, or remove it to start afresh",
                    path=self._path,
                    why=error,
                )
            ) from error

    def save(self, settings: Settings) -> None:
        stored = msgspec.json.encode({"format": FORMAT, **msgspec.structs.asdict(settings)})
        try:
            write_whole(self._path, msgspec.json.format(stored) + b"\n")
        except OSError as error:
            raise Refusal(
                _(
                    "can't save the settings in %(path)s: %(why)s",
                    path=self._path,
                    why=cause(error),
                )
            ) from error
