"""A sheet to draw on in millimetres, which is saved as SVG or PDF at its true size."""

from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon, Rectangle

from hardware.source.marks import Point, marks

INK = "#212529"
_INCH = 25.4
# With these the same drawing gives the same bytes, and its words stay words.
_REPEATABLE: Any = {
    "svg.hashsalt": "firstpress",
    "svg.fonttype": "none",
    "pdf.use14corefonts": True,
    "pdf.compression": 0,
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
}


class Sheet:
    """The origin is in the middle, and y runs upward."""

    def __init__(self, width: float, height: float) -> None:
        self.figure = Figure((width / _INCH, height / _INCH))
        self._axes = self.figure.add_axes((0, 0, 1, 1))
        self._axes.set(xlim=(-width / 2, width / 2), ylim=(-height / 2, height / 2))
        self._axes.set_axis_off()

    def text(
        self, at: Point, words: str, size: float = 9, align: str = "center", **style: Any
    ) -> None:
        self._axes.text(*at, words, size=size, ha=align, va="center", **{"color": INK, **style})

    def line(self, *points: Point, width: float = 0.6) -> None:
        self._axes.add_patch(Polygon(points, closed=False, fill=False, ec=INK, lw=width))

    def circle(self, at: Point, diameter: float, fill: str = "none", edge: str = INK) -> None:
        self._axes.add_patch(Circle(at, diameter / 2, fc=fill, ec=edge, lw=0.6))

    def box(self, at: Point, size: Point, fill: str = "none") -> None:
        corner = (at[0] - size[0] / 2, at[1] - size[1] / 2)
        self._axes.add_patch(Rectangle(corner, *size, fc=fill, ec=INK, lw=0.6))

    def mark(self, at: Point, button: int, diameter: float) -> None:
        """Draw a ring button as the screen does: a white shape on its colour."""
        mark, scale = marks()[button], 0.3 * diameter
        self.circle(at, diameter, mark.colour, "none")
        outline = [(at[0] + scale * x, at[1] + scale * y) for x, y in mark.outline]
        self._axes.add_patch(Polygon(outline, fc="white", ec="none"))

    def save(self, path: Path) -> None:
        dated = "Date"
        if path.suffix == ".pdf":
            dated = "CreationDate"
            for text in self._axes.texts:
                text.set_fontweight("medium")  # what a PDF's own Helvetica calls plain
        with mpl.rc_context(_REPEATABLE):
            self.figure.savefig(path, metadata={dated: None})
