"""Data folders that earlier releases wrote. Each one's `told.json` has what it said of them."""

import json
import shutil
from pathlib import Path

from firstpress.records.archive import Scope, open_archive
from tests.records.journal.database import of_format_1

FOLDERS = {name: Path(__file__).with_name(f"release-{name}") for name in ("a4ed209", "9b622d0")}
TOLD = {name: json.loads((it / "told.json").read_text("utf-8")) for name, it in FOLDERS.items()}


def unpack(release, kind, folder):
    shutil.copytree(FOLDERS[release] / "folder", folder, dirs_exist_ok=True)
    of_format_1(folder, (FOLDERS[release] / f"{kind}.sql").read_text("utf-8"))
    return folder


def replays(folder):
    with open_archive(folder) as archive:
        games = reversed([*archive.games(Scope())])
        return [[step.text for step in archive.replay(game.id)[1].steps] for game in games]
