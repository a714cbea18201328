"""Generates all that a maker needs, from the island and wiring that the firmware reads."""

from dataclasses import dataclass, field
from pathlib import Path

from pirateboard import layout
from pirateboard.art import card
from pirateboard.art import island as art
from pirateboard_hardware import (
    diagrams,
    panels,
    paper,
    parts_list,
    pcb,
    printed,
    tables,
    underside,
)
from pirateboard_hardware.programs import Missing
from referee.island import Island
from referee.wiring import Wiring


@dataclass
class Result:
    written: list[Path] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    """What was left out, and what to install for it."""


def sources(island: Island, wiring: Wiring) -> dict[str, str]:
    """The files that need no other program, by path. The same input gives the same text."""
    plan = layout.arrange(island)
    return {
        "parts.csv": parts_list.as_csv(parts_list.for_board(island, wiring, plan)),
        "trial-parts.csv": parts_list.as_csv(parts_list.for_trial()),
        "wiring/tables.md": tables.page(island, wiring, plan),
        "wiring/map.svg": underside.draw(island, wiring, plan),
        **{f"wiring/{name}.yml": text for name, text in diagrams.sources(island, wiring).items()},
        "paper/art.svg": art.draw(island, plan, with_buttons=True),
        "paper/card.svg": card.draw(),
        **{f"panels/{name}.svg": panels.as_svg(cut) for name, cut in panels.cuts(plan).items()},
        **{f"printed/{name}": text for name, text in printed.sources().items()},
        **{f"pcb/{name}": text for name, text in pcb.sources().items()},
    }


def generate(island: Island, wiring: Wiring, out: Path) -> Result:
    result, texts = Result(), sources(island, wiring)
    files = {name: text.encode() for name, text in texts.items()}
    files["paper/art.pdf"] = paper.tiled(texts["paper/art.svg"])
    files["paper/card.pdf"] = paper.one_page(texts["paper/card.svg"])
    files["wiring/map.pdf"] = paper.tiled(texts["wiring/map.svg"])
    for name, cut in panels.cuts(layout.arrange(island)).items():
        files[f"panels/{name}.dxf"] = panels.as_dxf(cut).encode()

    def write(batch: dict[str, bytes], folder: str = "") -> None:
        for name, data in batch.items():
            path = out / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            result.written.append(path)

    write(files)
    for folder, step in (
        ("wiring", diagrams.render),
        ("printed", printed.meshes),
        ("printed", printed.pictures),
        ("pcb", pcb.check_circuits),
        ("pcb", pcb.fabricate),
    ):
        try:
            write(step(out.resolve() / folder), folder)
        except Missing as what:
            result.missing.append(str(what))
    return result
