"""The preview of a class list."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable
from pathlib import Path
from urllib.parse import urlencode

from firstpress.errors import Refusal
from firstpress.reading.classes.roster import roster_reading
from firstpress.stored.classes import MAX_TITLE_LENGTH, ClassList, read_classes, save_class
from firstpress.system.worker import limited
from firstpress.web.classroom import lists
from firstpress.web.preview.routes import Draft, Preview


class ClassPreview(Preview[tuple[str, ...]]):
    page = "classes"
    template = "classroom/preview.html"
    spelt = True

    def __init__(
        self, folder: Path, replace: Callable[[ClassList, ClassList], Awaitable[None]]
    ) -> None:
        super().__init__()
        self._folder, self._replace = folder, replace

    def make(self, draft: Draft) -> tuple[str, ...]:
        if not (listed := draft.upload.listed()):
            raise Refusal("choose a file, or paste or type the names")
        if not draft.form.get("name", "").strip() and not draft.upload.text:
            draft.form["name"] = listed[0].rpartition(".")[0][:MAX_TITLE_LENGTH]
        draft.reading = limited(roster_reading, *listed, draft.corrections)
        return draft.reading.settled()

    async def keep(self, made: tuple[str, ...], draft: Draft) -> str:
        listed = lists.checked(draft.form.get("name", ""), made)
        stored, _troubles = await to_thread(read_classes, self._folder)
        if listed.name in stored:
            if draft.form.get("over") != listed.name:
                draft.form["over"] = listed.name
                raise Refusal(
                    "there is a list called %(name)s: save again to replace it", name=listed.name
                )
            old = stored[listed.name]
            await self._replace(old, lists.in_place_of(old, listed))
        else:
            await to_thread(save_class, self._folder, listed)
        return f"/classes/one?{urlencode({'name': listed.name})}"
