"""A question's picture or clip. A picture goes with its page, so no address gives one away."""

from base64 import b64encode
from functools import lru_cache
from pathlib import PurePath

from firstpress.reading.media.clips import MEDIA_TYPES
from firstpress.reading.media.pictures import MEDIA_TYPE

MEDIA = "/questions/media"  # which the phones' site doesn't have


@lru_cache(maxsize=2)
def picture_url(picture: bytes | None) -> str:
    return f"data:{MEDIA_TYPE};base64,{b64encode(picture).decode()}" if picture else ""


def is_video(clip: str) -> bool:
    return MEDIA_TYPES.get(PurePath(clip).suffix, "").startswith("video")
