"""Small files that are much work to read."""

import io
import zipfile

from tests.reading.saving import picture, workbook

_SPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_TYPES = "[Content_Types].xml"
_SHARED = (
    '<Override PartName="/xl/sharedStrings.xml" ContentType="application/vnd.openxmlformats-'
    'officedocument.spreadsheetml.sharedStrings+xml"/>'
)


def _with_parts(parts):
    with (
        zipfile.ZipFile(io.BytesIO(workbook(A=[["a"]]))) as plain,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped,
    ):
        whole = {name: plain.read(name).decode() for name in plain.namelist()} | parts
        if "sharedStrings" not in whole[_TYPES] and "xl/sharedStrings.xml" in parts:
            whole[_TYPES] = whole[_TYPES].replace("</Types>", f"{_SHARED}</Types>")
        for name, text in whole.items():
            zipped.writestr(name, text)
    return file.getvalue()


def one_long_text():
    row = "<row>" + '<c t="s"><v>0</v></c>' * 200 + "</row>"
    cells = f"<worksheet {_SPACE}><sheetData>{row * 100}</sheetData></worksheet>"
    text = f"<sst {_SPACE}><si><t>{'ab ' * 3300}</t></si></sst>"
    return _with_parts({"xl/worksheets/sheet1.xml": cells, "xl/sharedStrings.xml": text})


def many_styles():
    styles = f"<styleSheet {_SPACE}><cellXfs>{'<xf/>' * 4_000_000}</cellXfs></styleSheet>"
    return _with_parts({"xl/styles.xml": styles})


def blurred_svg():
    blur = '<filter id="f"><feMorphology radius="400"/></filter>'
    shapes = '<rect width="999" height="999" filter="url(#f)"/>' * 500
    start = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 999 999">'
    return f"{start}{blur}{shapes}</svg>".encode()


def progressive_jpeg():
    return picture("red", (13_000, 13_000), "JPEG", progressive=True, subsampling=0)
