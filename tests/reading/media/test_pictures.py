import io
import select
import socket
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from firstpress.errors import Refusal
from firstpress.reading.media.pictures import Album, clean_picture
from tests.reading.saving import picture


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


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_symbols_white_margins_are_trimmed_but_not_a_questions(kind):
    image = Image.new("RGB", (900, 600), "white")
    ImageDraw.Draw(image).ellipse((300, 200, 499, 299), "red")
    image.save(file := io.BytesIO(), kind)
    assert cleaned(file.getvalue()).size == pytest.approx((200, 100), abs=12)
    assert Image.open(io.BytesIO(clean_picture("p", file.getvalue(), 900))).size == (900, 600)


def test_a_drawing_that_touches_the_top_and_the_bottom_loses_its_side_margins():
    image = Image.new("RGB", (300, 100), "white")
    ImageDraw.Draw(image).ellipse((100, 0, 159, 99), "red")
    image.save(file := io.BytesIO(), "PNG")
    assert cleaned(file.getvalue()).size == (60, 100)


def test_a_flags_white_stripe_is_no_margin():
    image = Image.new("RGB", (80, 50), "white")
    image.paste("red", (0, 25, 80, 50))
    image.save(file := io.BytesIO(), "PNG")
    assert cleaned(file.getvalue()).size == (80, 50)


def test_a_heic_photo_is_read_upright():
    data = clean_picture("p", Path(__file__).with_name("turned.heic").read_bytes())
    image = Image.open(io.BytesIO(data))
    assert (image.size, b"at home" in data) == ((64, 96), False)
    assert image.getpixel((32, 9))[:3] == pytest.approx((255, 0, 0), abs=9)


def test_a_photo_of_200_megapixels_is_read_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert cleaned(picture(90, (16320, 12240), "JPEG", "L", exif=exif)).size == (300, 400)


def svg(more=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    blue = '<rect width="20" height="10" fill="blue"/>'
    return f'<?xml version="1.0"?><svg {spaces} viewBox="0 0 20 10">{blue}{more}</svg>'.encode()


def test_an_svg_becomes_pixels_and_its_script_does_nothing():
    image = cleaned(svg('<script>document.querySelector("rect").remove()</script>'))
    assert (image.format, image.size) == ("WEBP", (400, 200))
    assert image.getpixel((9, 9))[:3] == pytest.approx((0, 0, 255), abs=6)


def test_an_svg_reaches_no_file_and_no_server(tmp_path, monkeypatch):
    (red := tmp_path / "red.png").write_bytes(picture())
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as server:
        served = f"http://127.0.0.1:{server.getsockname()[1]}/red.png"
        for link in (red, red.as_uri(), "red.png", f"../../../../../..{red}", served):
            with pytest.raises(Refusal, match="links to other files"):
                cleaned(svg(f'<image width="20" height="10" xlink:href="{link}"/>'))
        assert select.select([server], [], [], 0)[0] == []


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
        (lambda: picture(0, (8000, 7000), "JPEG", "L", progressive=True), "more than 52,000,000"),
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
