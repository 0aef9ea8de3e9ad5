"""Unpacks a picture and draws it anew. This runs in the worker, whose limits keep it in bounds."""

import io
import re
import tempfile
import warnings
from typing import TYPE_CHECKING

from firstpress.errors import Refusal
from firstpress.reading.text import decode
from firstpress.system.native import library
from firstpress.words import grouped

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 52_000_000  # once unpacked. An ordinary JPEG is unpacked at up to an eighth.

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_SVG = re.compile(rb"<\0?(\w+:)?s\0?v\0?g\0?[\s>]")
_PAPER = 240  # the darkest level that still counts as white, for JPEG's noise
_SOLID = 0.9  # of a box. A disc fills 0.79.
_WORKING_PIXELS = 1600  # across, so that enough are left once the margins have gone

# Typst draws an SVG with resvg, which has no scripts and no network. Its root is an empty folder.
_SVG_PAGE = """
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#context {
  let drawing = bytes(sys.inputs.svg)
  let (width, height) = measure(image(drawing, format: "svg"))
  let scale = int(sys.inputs.pixels) * 1pt / calc.max(width, height)
  image(drawing, format: "svg", width: width * scale, height: height * scale)
}
"""


def redrawn(name: str, data: bytes, pixels: int, *, symbol: bool) -> bytes:
    library("PIL.Image", name).MAX_IMAGE_PIXELS = None  # It would refuse a phone's largest photos.
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about metadata, which is dropped anyway
            image = _unpacked(name, data, pixels)
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # The decoders raise whatever they like.
        raise Refusal(
            "%(name)s is damaged, or no picture: save it as PNG or JPEG", name=name
        ) from error
    if not (inked := image.getchannel("A").getbbox()):
        raise Refusal("%(name)s is wholly transparent", name=name)
    image = _without_paper(image.crop(inked)) if symbol else image.crop(inked)
    image.thumbnail((pixels, pixels))
    image.info.clear()
    image.save(file := io.BytesIO(), "WEBP", quality=88, method=2)
    return file.getvalue()


def _unpacked(name: str, data: bytes, pixels: int) -> "Image":
    from PIL import Image, ImageOps

    formats, working = list(_FORMATS), max(pixels, _WORKING_PIXELS)
    if data[4:8] == b"ftyp":
        library("pi_heif", name).register_heif_opener(thumbnails=False, decode_threads=2)
        formats.append("HEIF")
    elif data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<") and _SVG.search(data):
        data = _from_svg(name, data, working)
    image: Image.Image = Image.open(io.BytesIO(data), formats=formats)
    whole, factor = image.width * image.height, max(1, max(image.size) // working)
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    # A progressive JPEG is held whole, however small it is unpacked.
    if (whole if image.info.get("progressive") else image.width * image.height) > MAX_PIXELS:
        raise Refusal(
            "%(name)s has more than %(most)s pixels, which only a camera's own JPEG may have:"
            " make it smaller",
            name=name,
            most=grouped(MAX_PIXELS),
        )
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip
        image = image.point(lambda level: level / 256).convert("L")
    elif image.mode not in ("RGB", "RGBA", "L") or "transparency" in image.info:
        image = image.convert("RGBA")
    if (factor := max(image.size) // working) > 1:
        exif = image.getexif()
        image = image.reduce(factor)
        image.info["exif"] = exif.tobytes()
    ImageOps.exif_transpose(image, in_place=True)
    return image.convert("RGBA")


def _from_svg(name: str, data: bytes, pixels: int) -> bytes:
    typst = library("typst", name)
    with tempfile.TemporaryDirectory() as nothing:
        inputs = {"svg": decode(name, data, len(data)), "pixels": str(pixels)}
        try:
            png: bytes = typst.compile(
                _SVG_PAGE.encode(), root=nothing, sys_inputs=inputs, format="png", ppi=72
            )
        except typst.TypstError as error:
            raise Refusal(
                "%(name)s is a damaged SVG, or one that links to other files: save it as PNG",
                name=name,
            ) from error
    return png


def _without_paper(image: "Image") -> "Image":
    """Trim white margins. White beside a solid block of the full width or height is a stripe."""
    from PIL import Image, ImageChops

    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    red, green, blue, _alpha = flat.split()
    darkest = ImageChops.darker(ImageChops.darker(red, green), blue)
    ink = darkest.point(lambda level: 255 if level < _PAPER else 0)
    if not (box := ink.getbbox()):
        return image
    drawing = ink.crop(box)
    spans = drawing.width == image.width or drawing.height == image.height
    is_solid = drawing.histogram()[255] > _SOLID * drawing.width * drawing.height
    return image if spans and is_solid else image.crop(box)
