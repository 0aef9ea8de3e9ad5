"""Sound and video for a quiz. A clip is kept as it came, and only the big screen plays it."""

import re
from pathlib import PurePath

from firstpress.errors import Refusal
from firstpress.system.disk import check_size

MAX_CLIP_BYTES = 50_000_000
MEDIA_TYPES = {
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".wav": "audio/wav",
    ".ogg": "audio/ogg",
    ".opus": "audio/ogg",
    ".flac": "audio/flac",
    ".mp4": "video/mp4",
    ".mov": "video/mp4",
    ".webm": "video/webm",
}
_START = re.compile(
    rb"ID3|\xff[\xe0-\xff]|OggS|fLaC|RIFF....WAVE|....(ftyp|moov|wide)|\x1a\x45\xdf\xa3", re.DOTALL
)


def is_clip_name(name: str) -> bool:
    return PurePath(name).suffix.lower() in MEDIA_TYPES


def check_clip(name: str, data: bytes) -> None:
    """Refuse a file that is too large or is no clip. A missing codec only shows in playing."""
    check_size(name, data, MAX_CLIP_BYTES)
    if not (is_clip_name(name) and _START.match(data)):
        raise Refusal(
            "%(name)s is no clip that can be played: save it as MP3, M4A, WAV, Ogg, FLAC, MP4"
            " or WebM",
            name=name,
        )
