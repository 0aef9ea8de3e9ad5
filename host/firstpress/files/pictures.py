"""Users' pictures. Only their pixels are kept, so nothing in a file reaches a page or a PDF."""

import io
import re
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from firstpress.cards.sides import is_file_name
from firstpress.errors import Refusal
from firstpress.files.disk import MAX_FILE_BYTES, cause, check_size, read_bytes
from firstpress.files.text import tidy
from firstpress.words import grouped

if TYPE_CHECKING:
    from PIL.Image import Image

MEDIA_TYPE = "image/webp"
SYMBOL_PIXELS = 400
MAX_PIXELS = 25_000_000
MAX_PICTURES = 600

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")


class Cleaned(bytes):
    """A picture from a stored deck. Cleaning it again would blur it a little more each time."""


Files = Mapping[str, bytes | Path]
"""Uploaded files, or those of a folder, by name."""


def base_name(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]


def pictures_in(folder: Path) -> dict[str, Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise Refusal("can't read %(path)s: %(why)s", path=folder, why=cause(error)) from error
    # A Mac leaves "._cat.png" beside "cat.png" on a memory stick.
    return {
        tidy(path.name): path
        for path in paths
        if is_file_name(path.name) and not path.name.startswith(".") and path.is_file()
    }


def gather(names: Iterable[str], files: Files, pixels: int = SYMBOL_PIXELS) -> dict[str, bytes]:
    """Return the named pictures, cleaned. Capitals in a name matter only if they have to."""
    wanted = sorted(set(names))
    if len(wanted) > MAX_PICTURES:
        raise Refusal(
            "%(count)s pictures are more than the %(most)s that can be used",
            count=len(wanted),
            most=MAX_PICTURES,
        )
    folded = {tidy(name).casefold(): file for name, file in files.items()}
    found = {name: files.get(name, folded.get(name.casefold())) for name in wanted}
    if missing := [name for name, file in found.items() if file is None]:
        if more := len(missing) - 1:
            raise Refusal(
                "the picture %(name)s is missing, and so are %(more)s more: keep it with the list",
                name=missing[0],
                more=more,
            )
        raise Refusal("the picture %(name)s is missing: keep it with the list", name=missing[0])
    return {
        name: clean_picture(name, read_bytes(file) if isinstance(file, Path) else file, pixels)
        for name, file in found.items()
        if file is not None
    }


def clean_picture(name: str, data: bytes, pixels: int = SYMBOL_PIXELS) -> bytes:
    """Return a picture as WebP: upright, trimmed, and at most `pixels` wide and high."""
    if isinstance(data, Cleaned):
        return bytes(data)
    check_size(name, data, MAX_FILE_BYTES)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about metadata, which is dropped anyway
            image = _pixels(name, data, pixels)
    except Refusal:
        raise
    except Exception as error:  # Pillow lets through whatever its decoders raise
        raise Refusal(
            "%(name)s is no picture that can be read: save it as PNG, JPEG, GIF, WebP or BMP",
            name=name,
        ) from error
    if not (inked := image.getchannel("A").getbbox()):
        raise Refusal("%(name)s is wholly transparent", name=name)
    image = image.crop(inked)
    image.thumbnail((pixels, pixels))
    image.info.clear()
    image.save(file := io.BytesIO(), "WEBP", quality=88, method=2)
    return file.getvalue()


def size_of(picture: bytes) -> tuple[int, int]:
    """Return the width and height of a picture that has been cleaned."""
    from PIL import Image

    return Image.open(io.BytesIO(picture), formats=["WEBP"]).size


def _pixels(name: str, data: bytes, pixels: int) -> "Image":
    from PIL import Image, ImageOps  # only once there is a picture: it is large

    too_large = Refusal(
        "%(name)s has more than %(most)s pixels: make it smaller",
        name=name,
        most=grouped(MAX_PIXELS),
    )
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    image.draft(None, (2 * pixels, 2 * pixels))  # A camera's JPEG is never unpacked in full.
    if image.width * image.height > MAX_PIXELS:
        raise too_large
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip
        image = image.point(lambda level: level / 256)
    return image.convert("RGBA")
