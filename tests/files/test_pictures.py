import io

import pytest
from PIL import Image

from firstpress.errors import Refusal
from firstpress.files.pictures import Album, clean_picture
from tests.files.saving import picture


def cleaned(data):
    return Image.open(io.BytesIO(clean_picture("p", data)))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "BMP"])
def test_any_usual_picture_becomes_a_small_webp(kind):
    image = cleaned(picture("blue", (800, 400), kind))
    assert (image.format, image.size) == ("WEBP", (400, 200))
    assert image.getpixel((9, 9))[:3] == pytest.approx((0, 0, 255), abs=6)


def test_a_photo_is_turned_upright_and_keeps_nothing_but_its_pixels():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "taken at home"})
    data = picture(kind="JPEG", exif=exif, comment="taken at home") + b"taken at home"
    assert cleaned(data).size == (30, 40)
    assert b"at home" not in clean_picture("p", data)


def test_a_transparent_margin_is_trimmed():
    image = Image.new("RGBA", (90, 90))
    image.paste("red", (10, 10, 30, 20))
    image.save(file := io.BytesIO(), "PNG")
    assert cleaned(file.getvalue()).size == (20, 10)


def test_deep_grey_stays_grey():
    assert cleaned(picture(32768, mode="I;16")).getpixel((9, 9))[0] == pytest.approx(128, abs=4)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "wholly transparent"),
        (lambda: b"<svg ><g></svg>", "save it as PNG"),
        (lambda: picture(kind="EPS"), "save it as PNG"),
        (lambda: picture()[:60], "save it as PNG"),
        (lambda: b"", "save it as PNG"),
        (lambda: picture(0, mode="RGBA"), "wholly transparent"),
        (lambda: picture(0, (8000, 7000), mode="1"), "more than 52,000,000 pixels"),
        (lambda: bytes(100_000_001), "larger than 100,000,000 bytes"),
    ],
)
def test_other_files_are_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        clean_picture("p", data())


def test_a_name_is_found_in_other_capitals_or_accents_and_a_missing_one_is_named():
    files = {"E\u0301TE\u0301.PNG": picture()}
    assert list(Album(files).gather(["été.png"])) == ["été.png"]
    with pytest.raises(Refusal, match=r"the picture a\.png is missing"):
        Album(files).gather(["été.png", "a.png"])
