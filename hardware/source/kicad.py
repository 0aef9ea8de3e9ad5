"""Run by the Python that has KiCad 6's module: `kicad.py BOARD FOLDER`.

It writes the Gerber and drill files into the folder, and prints what `board.py` wants to know.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import pcbnew

PLOTTED = ("F_Cu", "B_Cu", "F_Mask", "B_Mask", "F_Paste", "F_SilkS", "B_SilkS", "Edge_Cuts")


def plot(board: Any, folder: str) -> None:
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(folder)
    options.SetUseAuxOrigin(True)
    options.SetUseGerberProtelExtensions(True)
    options.SetExcludeEdgeLayer(True)
    options.SetPlotFrameRef(False)
    options.SetDrillMarksType(options.NO_DRILL_SHAPE)
    for name in PLOTTED:
        plotter.SetLayer(getattr(pcbnew, name))
        plotter.OpenPlotfile(name, pcbnew.PLOT_FORMAT_GERBER, name)
        plotter.PlotLayer()
    plotter.ClosePlot()
    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetOptions(False, False, board.GetDesignSettings().GetAuxOrigin(), True)
    drills.SetFormat(True)
    drills.CreateDrillandMapFilesSet(folder, True, False)


def rule_check(board: Any) -> str:
    with tempfile.TemporaryDirectory() as folder:
        pcbnew.WriteDRCReport(board, f"{folder}/report", pcbnew.EDA_UNITS_MILLIMETRES, True)
        return Path(folder, "report").read_text("utf-8")


def describe(board: Any) -> dict[str, object]:
    """Places are in millimetres from the lower left corner, with y upward."""
    origin = board.GetDesignSettings().GetAuxOrigin()

    def place(point: Any) -> tuple[float, float]:
        return pcbnew.ToMM(point.x - origin.x), pcbnew.ToMM(origin.y - point.y)

    def outlines(shapes: Any) -> list[list[tuple[float, float]]]:
        shapes.Fracture(shapes.PM_FAST)
        chains = map(shapes.Outline, range(shapes.OutlineCount()))
        return [[place(it.CPoint(at)) for at in range(it.PointCount())] for it in chains]

    def layer(name: str) -> list[list[tuple[float, float]]]:
        shapes = pcbnew.SHAPE_POLY_SET()
        board.ConvertBrdLayerToPolygonalContours(getattr(pcbnew, name), shapes)
        return outlines(shapes)

    edge = pcbnew.SHAPE_POLY_SET()
    board.GetBoardPolygonOutlines(edge)
    return {
        "copper_layers": board.GetCopperLayerCount(),
        "edge": outlines(edge)[0],
        "layers": {name: layer(name) for name in ("F_Cu", "F_Mask", "F_SilkS")},
        "marks": [
            outlines(pcbnew.SHAPE_POLY_SET(each.GetPolyShape()))[0]
            for each in board.GetDrawings()
            if isinstance(each, pcbnew.PCB_SHAPE) and each.GetShape() == pcbnew.SHAPE_T_POLY
        ],
        "parts": [
            {
                "reference": part.GetReference(),
                "value": part.GetValue(),
                "footprint": str(part.GetFPID().GetLibItemName()),
                "wanted": dict(part.GetProperties()).get("Part", ""),
                "degrees": part.GetOrientationDegrees() % 360,
                "pads": [
                    (
                        int(pad.GetNumber()),
                        pad.GetNetname().lstrip("/"),
                        place(pad.GetPosition()),
                        pcbnew.ToMM(pad.GetDrillSize().x),
                    )
                    for pad in part.Pads()
                ],
            }
            for part in board.GetFootprints()
        ],
        "rule_check": rule_check(board),
    }


if __name__ == "__main__":
    loaded = pcbnew.LoadBoard(sys.argv[1])
    plot(loaded, sys.argv[2])
    print(json.dumps(describe(loaded)))
