"""`pirateboard hardware`: the files to build a board from."""

import argparse
from pathlib import Path

from ..errors import BadInput

HELP = "generate the parts list, wiring, panels, art, printed parts and circuit boards"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="write them here")
    parser.add_argument("--island", type=Path, metavar="FILE", help="default: Lantern Island")
    parser.add_argument("--wiring", type=Path, metavar="FILE", help="default: the usual pins")


def run(args: argparse.Namespace) -> int:
    from pirateboard_hardware import generate

    from .. import drive

    files = drive.files(args.island, wiring=args.wiring)
    island = drive.parse_island(files["island.json"])
    wiring = drive.parse_wiring(island, files.get("wiring.json"))
    if (
        args.out.is_dir()
        and any(args.out.iterdir())
        and not (args.out / "wiring/tables.md").exists()
    ):
        raise BadInput(f"{args.out} holds other files; name a new folder, or one that this made")
    print(f"Generating {island.name}...", flush=True)
    result = generate(island, wiring, args.out)
    print(f"Wrote {len(result.written)} files to {args.out}. Begin with trial-parts.csv.")
    if args.wiring:
        print("The controller board in pcb/ keeps the usual pins, whatever the wiring file says.")
    for what in result.missing:
        print(f"Left out {what}.")
    return 0
