"""Two circuit boards that serve any island: their KiCad files, their checks and their Gerbers."""

import importlib.util
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from pirateboard.errors import PirateboardError
from pirateboard_hardware import programs
from pirateboard_hardware.parts_list import table_csv
from pirateboard_hardware.pcb import controller, lantern, layout_file, model, schematic
from pirateboard_hardware.pcb.model import Board

BOARDS = {"lantern": lantern.board, "controller": controller.board}

_KICAD_PYTHONS = (
    "/usr/bin/python3",
    "/Applications/KiCad/KiCad.app/Contents/Frameworks/Python.framework/Versions/Current/bin/python3",
    r"C:\Program Files\KiCad\6.0\bin\python.exe",
)
_DEFAULT_CLASS = {
    "name": "Default",
    "clearance": 0.2,
    "track_width": 0.25,
    "via_diameter": model.VIA_MM,
    "via_drill": model.VIA_DRILL_MM,
}
_LIBRARY = (
    '({0}_lib_table\n  (lib (name "pirateboard")(type "KiCad")(uri "${{KIPRJMOD}}/{1}"))\n)\n'
)


def sources() -> dict[str, str]:
    files: dict[str, str] = {}
    for name, make in BOARDS.items():
        board = make()
        project = {
            "meta": {"version": 1},
            "net_settings": {"classes": [_DEFAULT_CLASS], "meta": {"version": 2}},
        }
        own = {
            "schematic.svg": schematic.picture(board),
            "board.svg": layout_file.picture(board),
            "parts.csv": _parts(board),
            "positions.csv": _positions(board),
            f"kicad/{name}.kicad_pro": json.dumps(project, indent=2) + "\n",
            f"kicad/{name}.kicad_sch": schematic.kicad_sch(board),
            f"kicad/{name}.kicad_pcb": layout_file.kicad_pcb(board),
            "kicad/pirateboard.kicad_sym": schematic.kicad_sym(board),
            "kicad/sym-lib-table": _LIBRARY.format("sym", "pirateboard.kicad_sym"),
            "kicad/fp-lib-table": _LIBRARY.format("fp", "pirateboard.pretty"),
        }
        for footprint in (part.kind.footprint for part in board.parts):
            own[f"kicad/pirateboard.pretty/{footprint.name}.kicad_mod"] = layout_file.kicad_mod(
                footprint
            )
        files |= {f"{name}/{path}": text for path, text in own.items()}
    return files


def check_circuits(folder: Path) -> dict[str, bytes]:
    if not importlib.util.find_spec("skidl"):
        raise programs.Missing(f"the circuits' rule check (pcb/*/erc.txt): {programs.EXTRA}")
    reports = {}
    for name in BOARDS:
        with tempfile.TemporaryDirectory() as scratch:
            said = programs.run(sys.executable, "-m", f"{__name__}.erc", name, folder=Path(scratch))
        verdict = said.strip().splitlines()[-1]
        if not verdict.startswith("0 errors"):
            raise PirateboardError(f"the {name}'s circuit fails its rule check: {verdict}")
        reports[f"{name}/erc.txt"] = f"SKiDL's electrical rule check: {verdict}\n".encode()
    return reports


def fabricate(folder: Path) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for name in BOARDS:
        report, gerbers = plot(folder / name / "kicad" / f"{name}.kicad_pcb")
        if any(map(int, re.findall(r"Found (\d+)", report))):
            raise PirateboardError(f"the {name}'s layout fails its rule check:\n{report}")
        files |= {f"{name}/drc.txt": report.encode(), f"{name}/gerbers.zip": gerbers}
    return files


def plot(layout: Path) -> tuple[str, bytes]:
    """KiCad's design rule report, and a zip of the Gerbers."""
    python, archive = kicad_python(), io.BytesIO()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(shutil.copytree(layout.parent, folder, dirs_exist_ok=True))
        programs.run(
            python, "-I", Path(__file__).with_name("plot.py"), layout.name, scratch, folder=scratch
        )
        with zipfile.ZipFile(archive, "w") as zipped:
            for path in sorted((scratch / "gerbers").iterdir()):
                zipped.writestr(zipfile.ZipInfo(path.name), path.read_bytes(), zipfile.ZIP_DEFLATED)
        lines = (scratch / "drc.txt").read_text().splitlines()[2:]  # after its path and date
    return "\n".join(["KiCad's design rule check", *filter(None, lines)]) + "\n", archive.getvalue()


def kicad_python() -> str:
    asks = "import pcbnew; assert pcbnew.GetBuildVersion().strip('(').startswith('6.')"
    for python in filter(None, map(programs.find, _KICAD_PYTHONS)):
        if not subprocess.run([python, "-I", "-c", asks], capture_output=True).returncode:
            return python
    raise programs.Missing(
        "the Gerbers and the layouts' rule check: install KiCad 6 from kicad.org,"
        " or open pcb/*/kicad in a later KiCad and plot them there"
    )


def _parts(board: Board) -> str:
    groups: dict[tuple[str, str], list[model.Part]] = {}
    for part in sorted(board.parts, key=lambda part: (part.reference[0], int(part.reference[1:]))):
        groups.setdefault((part.kind.footprint.name, part.kind.order), []).append(part)
    rows = [
        [
            " ".join(each.reference for each in parts),
            len(parts),
            " ".join(dict.fromkeys(p.value for p in parts)),
            *key,
        ]
        for key, parts in groups.items()
    ]
    return table_csv([["Designator", "Quantity", "Value", "Footprint", "Part"], *rows])


def _positions(board: Board) -> str:
    """Surface-mounted parts, in the Gerbers' millimetres."""
    origin = layout_file.ORIGIN_MM
    rows = [
        [part.reference, f"{part.at[0] + origin:g}", f"{-part.at[1] - origin:g}", "Top", part.turn]
        for part in board.parts
        if not part.kind.footprint.pads[0].drill
    ]
    return table_csv([["Designator", "Mid X", "Mid Y", "Layer", "Rotation"], *rows])
