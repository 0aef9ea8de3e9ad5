"""The schematics: one row for each pin, from the board on the left to ground on the right."""

from pathlib import Path

import schemdraw.elements as elm
from schemdraw import Drawing

from hardware.source import circuit
from hardware.source.circuit import Wire, leg_numbers

_ROW = 1.5


def _sockets(sheet: Drawing, name: str) -> None:
    x, y = sheet.here
    sheet.add(elm.Rect((0, -0.45), (4.6, 0.45)).at((x, y)).right())
    for along, words in ((0.3, circuit.SYNC_PIN), (2.3, name), (4.3, circuit.SYNC_GROUND)):
        sheet.add(elm.Label().at((x + along, y)).label(words))
    sheet.add(elm.Line().at((x + 4.6, y)).right(0.9))


def _buffer(sheet: Drawing) -> None:
    sheet.add(elm.Line().right(1.5).dot())
    sheet.push()
    sheet.add(elm.Resistor().down(2.2).label(circuit.PULL_UP))
    sheet.add(elm.Dot(open=True).right().label("3V3", "bottom"))
    sheet.pop()
    sheet.add(elm.Line().right(1))
    pins = [
        elm.IcPin(f"/OE: {leg_numbers('enable')}", side="left", anchorname="enable", lblsize=11),
        elm.IcPin(f"Y: {leg_numbers('output')}", side="right", anchorname="output", lblsize=11),
    ]
    chip = elm.Ic(pins=pins, size=(7, 1.2)).right().anchor("enable")
    sheet.add(chip.label("74HC125, four gates in parallel", "top"))
    x, y = chip.absanchors["center"]
    sheet.add(
        elm.Line()
        .at((x + 2.6, y - 0.6))
        .down(0.9)
        .label(f"A, GND: {leg_numbers('ground')}", "bottom")
    )
    sheet.add(elm.Ground())
    sheet.add(
        elm.Line()
        .at((x - 2.9, y - 0.6))
        .down(1.6)
        .dot()
        .label(f"VCC: {leg_numbers('supply')}", "bottom")
    )
    sheet.push()
    sheet.add(elm.Line().left(2.0))
    sheet.pop()
    sheet.add(elm.Capacitor().right(3).label(circuit.BYPASS, "bottom", ofst=0.3))
    sheet.add(elm.Ground())
    resistor = elm.Resistor().at(chip.absanchors["output"]).right(3)
    sheet.add(resistor.label(f"{circuit.BUFFER_OHMS} Ω"))
    _sockets(sheet, "RJ45 socket")


def _row(sheet: Drawing, wire: Wire) -> None:
    if wire.through == circuit.DIODE:
        sheet.add(elm.Diode().right(3).label(wire.through))
    elif wire.through:
        sheet.add(elm.Resistor().right(3).label(wire.through))
    else:
        sheet.add(elm.Line().right(3 if wire.part != circuit.BUFFER else 0.5))
    if wire.part == circuit.SOCKETS:
        sheet.add(elm.Line().right(1))
        _sockets(sheet, "both RJ45 sockets")
    elif wire.part == circuit.BUFFER:
        _buffer(sheet)
    elif wire.part == circuit.LIGHTS:
        sheet.add(elm.Line().right(1))
        if wire.terminal == "DIN":
            return
        pins = [
            elm.IcPin("5V", side="left", anchorname="supply", lblsize=11),
            elm.IcPin("DIN", side="left", lblsize=11),
            elm.IcPin("GND", side="right", lblsize=11),
        ]
        strip = elm.Ic(pins=pins, pinspacing=_ROW, size=(4.6, 2.6))
        strip.right().anchor("supply").label(f"{circuit.PINS.LED_COUNT} × WS2812B", "bottom")
        sheet.move_from(sheet.add(strip).absanchors["GND"])
        sheet.add(elm.Line().right(0.4))
    else:
        symbol = {circuit.PIEZO: elm.Crystal, circuit.LAMP: elm.LED}.get(wire.part, elm.Button)
        sheet.add(symbol().right(3))
        sheet.add(elm.Line().right(3.5).label(wire.part))
    sheet.add(elm.Ground())


def draw(build: str, path: Path) -> None:
    wires = [wire for wire in circuit.BUILDS[build] if wire.signal not in ("GND", "3V3")]
    sheet = Drawing(
        canvas="svg", show=False, fontsize=11, inches_per_unit=0.42, bgcolor="white", margin=0.6
    )
    for row, wire in enumerate(wires):
        y = -row * _ROW - 0.6 * (wire.part == circuit.BUFFER)
        pin = elm.Line().at((0, y)).right(0.8).label(str(wire.pin), fontsize=9)
        sheet.add(elm.Label().at((-1, y)).label(wire.signal))
        sheet.add(pin)
        _row(sheet, wire)
    bottom = -len(wires) * _ROW + 0.2
    sheet.add(elm.Rect((-2.2, 0.8), (0, bottom)).at((0, 0)).right())
    board = "Pico" if wires[0].header is circuit.PICO else "Raspberry Pi"
    sheet.add(elm.Label().at((-1.1, 1.2)).label(board, fontsize=13))
    sheet.add(elm.Ground().at((-1.1, bottom)))
    path.write_bytes(sheet.get_imagedata("svg"))
