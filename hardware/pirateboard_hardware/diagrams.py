"""The wiring diagrams: WireViz's input, and its pictures."""

import json
import tempfile
from pathlib import Path
from typing import Any

from pirateboard_hardware import programs
from pirateboard_hardware.harness import PINOUTS, Harness, Wire, harnesses
from referee.island import Island
from referee.wiring import Wiring


def sources(island: Island, wiring: Wiring) -> dict[str, str]:
    return {name: _yaml(_describe(each)) for name, each in harnesses(island, wiring).items()}


def render(folder: Path) -> dict[str, bytes]:
    wireviz = programs.find("wireviz")
    if not wireviz or not programs.find("dot"):
        raise programs.Missing(
            f"the wiring diagrams (wiring/*.svg): install Graphviz, and {programs.EXTRA}"
        )
    with tempfile.TemporaryDirectory() as scratch:
        programs.run(
            wireviz, "-f", "s", "-o", scratch, *sorted(folder.glob("*.yml")), folder=folder
        )
        return {path.name: path.read_bytes() for path in sorted(Path(scratch).glob("*.svg"))}


def _describe(harness: Harness) -> dict[str, Any]:
    used: dict[str, dict[str, None]] = {}
    bundles: dict[tuple[str, str], list[Wire]] = {}
    for wire in harness.wires:
        used.setdefault(wire.part, {})[wire.pin] = None
        used.setdefault(wire.to_part, {})[wire.to_pin] = None
        bundles.setdefault((wire.part, wire.to_part), []).append(wire)
    connectors: dict[str, Any] = {}
    for part, names in used.items():
        connectors[part] = {"pins": list(names), "show_pincount": False}
        if part in PINOUTS:
            numbers = {name: number for number, name in reversed(PINOUTS[part].items())}
            connectors[part] |= {"pins": [numbers[n] for n in names], "pinlabels": list(names)}
        if part in harness.notes:
            connectors[part]["notes"] = harness.notes[part]
    cables, connections = {}, []
    for number, ((part, to_part), wires) in enumerate(bundles.items(), 1):
        colours = [wire.colour for wire in wires]
        cables[f"W{number}"] = {
            "category": "bundle",
            "colors": colours,
            "show_name": False,
            "show_wirecount": False,
        }
        connections.append(
            [
                {part: [wire.pin for wire in wires]},
                {f"W{number}": list(range(1, len(wires) + 1))},
                {to_part: [wire.to_pin for wire in wires]},
            ]
        )
    options = {"color_mode": "full", "template_separator": "|"}
    return {
        "options": options,
        "connectors": connectors,
        "cables": cables,
        "connections": connections,
    }


def _yaml(document: dict[str, Any]) -> str:
    """One entry a line. JSON is YAML's flow style."""
    lines = []
    for section, entries in document.items():
        lines.append(f"{section}:")
        if isinstance(entries, dict):
            lines += [f"  {_flow(key)}: {_flow(value)}" for key, value in entries.items()]
        else:
            lines += [f"  - {_flow(entry)}" for entry in entries]
    return "\n".join(lines) + "\n"


def _flow(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
