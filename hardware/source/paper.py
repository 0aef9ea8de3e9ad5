"""What is printed at 1:1: the drilling templates and the buttons' stickers."""

from pathlib import Path

from hardware.source.circuit import TITLES
from hardware.source.enclosure import Layout, layout
from hardware.source.marks import Point, marks
from hardware.source.sheet import Sheet

PAGE = (210, 279)  # which fits on both A4 and Letter
LID_AT = (0, 22)
_STICKER = 17  # a 24 mm button's cap is 19 mm or more


def _page(title: str) -> Sheet:
    sheet = Sheet(*PAGE)
    sheet.text((0, 124), f"First Press: {title}", 15)
    sheet.text((0, 116), "Print at actual size, and check that this line is 100 mm long.")
    sheet.line((-50, 112), (-50, 109), (50, 109), (50, 112))
    return sheet


def _cross(sheet: Sheet, x: float, y: float) -> None:
    sheet.line((x - 3.5, y), (x + 3.5, y), width=0.3)
    sheet.line((x, y - 3.5), (x, y + 3.5), width=0.3)


def _lid(sheet: Sheet, plan: Layout) -> None:
    sheet.box(LID_AT, plan.size)
    for hole in plan.holes:
        x, y = hole.at[0] + LID_AT[0], hole.at[1] + LID_AT[1]
        if hole.kind == "screw":  # a bought box has its own
            continue
        sheet.circle((x, y), hole.diameter)
        _cross(sheet, x, y)
        sheet.text((x, y - 6.3), f"Ø{hole.diameter:g}", 7)
        if not hole.name.isdecimal():
            sheet.text((x, y + 6.5), hole.name, 8)
        elif hole.ring_button:
            sheet.mark((x, y + 7.4), hole.ring_button, 7)
    width, depth = plan.size
    words = f"The lid from above, {width:g} × {depth:g} mm. The player sits on this side."
    sheet.text((0, LID_AT[1] - depth / 2 - 5), words)


def _opening(sheet: Sheet, at: Point, size: Point, words: str) -> None:
    sheet.box(at, size)
    _cross(sheet, *at)
    sheet.text((at[0], at[1] - 18), f"{words}\n{size[0]:g} × {size[1]:g} mm", 8)


def template(build: str) -> Sheet:
    plan = layout(build)
    sheet = _page(f"drilling template, {TITLES[build].lower()}")
    _lid(sheet, plan)
    sheet.text((0, -68), "Openings in the walls. Cut each out, and drill and file to the line.")
    _opening(sheet, (0, -86), plan.usb_hole, "Back: USB plug" if plan.pico else "Back: leads")
    for x, _, _ in plan.sockets:
        side = "Right" if x > 0 else "Left"
        _opening(sheet, (55 if x > 0 else -55, -86), plan.socket_hole, f"{side}: sync socket")
    inside = plan.base_height - plan.wall
    sheet.text(
        (0, -120), f"The box needs a lid 2 to 4 mm thick, and {inside:.0f} mm of room under it."
    )
    return sheet


def stickers(path: Path) -> None:
    sheet = _page("marks for the buttons")
    sheet.text(
        (0, 100), "One row for each pad, clockwise from the button furthest from the player."
    )
    for row in range(8):
        for button in marks():
            sheet.mark((22 * button - 99, 84 - 22 * row), button, _STICKER)
    sheet.text((0, -92), "For the referee box")
    for at, hole in enumerate(layout("referee").of("button")):
        sheet.circle((22 * at - 44, -106), _STICKER)
        sheet.text((22 * at - 44, -106), hole.name, 11)
    sheet.save(path)
