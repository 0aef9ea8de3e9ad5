"""A question's picture or clip. A picture goes with its page, so no address gives one away."""

import io
from base64 import b64encode
from functools import lru_cache
from pathlib import PurePath

from firstpress.errors import Refusal
from firstpress.files.clips import MEDIA_TYPES
from firstpress.files.native import library
from firstpress.files.pictures import MEDIA_TYPE
from firstpress.words import _

MEDIA = "/questions/media"  # which the phones' site doesn't have
_HANDHELD_PIXELS = 640


@lru_cache(maxsize=2)
def picture_url(picture: bytes | None) -> str:
    return f"data:{MEDIA_TYPE};base64,{b64encode(picture).decode()}" if picture else ""


@lru_cache(maxsize=2)
def small_picture_url(picture: bytes | None) -> str:
    """Two hundred phones may want it at once, over one Wi-Fi."""
    if not picture:
        return ""
    try:
        image = library("PIL.Image", _("a picture")).open(io.BytesIO(picture), formats=["WEBP"])
        if max(image.size) <= _HANDHELD_PIXELS:
            return picture_url(picture)
        image.thumbnail((_HANDHELD_PIXELS, _HANDHELD_PIXELS))
        image.save(file := io.BytesIO(), "WEBP", quality=75, method=0)
    except (OSError, Refusal):  # The question can be asked though its picture is damaged.
        return ""
    return picture_url(file.getvalue())


def is_video(clip: str) -> bool:
    return MEDIA_TYPES.get(PurePath(clip).suffix, "").startswith("video")
