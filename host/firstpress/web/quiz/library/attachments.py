"""The pictures and clips that have been chosen for questions which are not saved yet."""

from asyncio import to_thread
from collections.abc import Mapping
from pathlib import PurePath

from firstpress.cards.sides import is_file_name
from firstpress.errors import Refusal
from firstpress.reading.media.clips import check_clip, is_clip_name
from firstpress.reading.media.pictures import clean_picture
from firstpress.stored.quizzes import PICTURE_PIXELS, digest
from firstpress.system.worker import read_in_thread

MAX_BYTES = 64_000_000  # Past that, those that were chosen first are let go.


class Attachments:
    """Holds them under the names that they will be stored by.

    A browser empties a form's choice of files, so a form that is refused names them instead.
    """

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    async def take(self, files: Mapping[str, bytes], form: dict[str, str]) -> list[Refusal]:
        """Name each file that can be used in the form, and return why any other can't be."""
        chosen: dict[str, str] = {}
        refusals = []
        for name, data in files.items():
            try:
                field = "clip" if is_clip_name(name) else "picture"
                if field in chosen:
                    raise Refusal(
                        "a question has one picture and one clip, so %(name)s is left out",
                        name=name,
                    )
                chosen[field] = await self._take_one(name, data)
            except Refusal as refusal:
                refusals.append(refusal)
        form.update(chosen)
        return refusals

    async def _take_one(self, name: str, data: bytes) -> str:
        if is_clip_name(name):
            check_clip(name, data)
            clip = await to_thread(digest, data) + PurePath(name).suffix.lower()
            self._hold(clip, data)
            return clip
        if not is_file_name(name):
            raise Refusal("%(name)s is neither a picture nor a clip", name=name)
        pixels = await read_in_thread(clean_picture, name, data, PICTURE_PIXELS)
        self._hold(f"{digest(pixels)}.webp", pixels)
        return digest(pixels)

    def _hold(self, name: str, data: bytes) -> None:
        self.files.pop(name, None)
        self.files[name] = data
        while sum(map(len, self.files.values())) > MAX_BYTES:
            del self.files[next(iter(self.files))]
