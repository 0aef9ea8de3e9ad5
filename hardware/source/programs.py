"""Runs the outside programs: ngspice, OpenSCAD, Graphviz and KiCad."""

import shutil
import subprocess
from pathlib import Path

from firstpress.errors import Refusal

PACKAGES = {"ngspice": "ngspice", "openscad": "openscad", "dot": "graphviz", "pcbnew": "kicad"}


def _find(program: str) -> Path:
    if not (found := shutil.which(program)):
        raise Refusal(f"{program} is missing: install the package {PACKAGES.get(program, program)}")
    return Path(found)


def run_in_kicad(script: Path, *arguments: Path) -> str:
    """Its module belongs to the Python that was installed beside it."""
    return run(str(_find("pcbnew").with_name("python3")), script, *arguments)


def run(program: str, *arguments: str | Path, text: str = "") -> str:
    done = subprocess.run(
        [_find(program), *arguments], input=text, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        lines = done.stderr.strip().splitlines() or ["it gave no reason"]
        why = next((line for line in lines if "error" in line.lower()), lines[-1])
        raise Refusal(f"{program} failed: {why}")
    return done.stdout
