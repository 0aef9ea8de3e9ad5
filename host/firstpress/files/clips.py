"""Sound and video for a quiz. A clip is kept as it came, and only the big screen plays it."""

from pathlib import PurePath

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


def is_clip_name(name: str) -> bool:
    return PurePath(name).suffix.lower() in MEDIA_TYPES
