"""`pirateboard soak`: long seeded runs of messy hands, broken parts and power cuts."""

import argparse
from pathlib import Path

HELP = "judge the firmware over long runs of simulated play"
FULL_COUNTS = {"moves": 100_000, "games": 100, "illegal": 10_000, "margins": 1000}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "kind",
        nargs="?",
        choices=("all", *FULL_COUNTS),
        default="all",
        help="which run (default: all, which takes about an hour of one core)",
    )
    parser.add_argument(
        "--count", type=_positive, metavar="N", help="moves, games or placements (default: in full)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="of the first board")
    parser.add_argument("--island", type=Path, metavar="FILE", help="play on another island")
    parser.add_argument(
        "--tolerance",
        type=_tolerance,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="worse parts for `moves`, such as noise_steps=8",
    )
    parser.add_argument(
        "--jobs", type=_positive, metavar="N", help="processes (default: all cores)"
    )


def run(args: argparse.Namespace) -> int:
    from concurrent.futures import ProcessPoolExecutor
    from dataclasses import fields
    from multiprocessing import get_context

    from pirateboard.errors import BadInput
    from pirateboard.sim.checks import one_of
    from pirateboard.sim.dimensions import Tolerances
    from pirateboard.soak.cases import load_island
    from pirateboard.soak.runs import Run

    if args.count and args.kind == "all":
        raise BadInput("--count needs one kind of run, such as: pirateboard soak moves --count 500")
    if args.tolerance and args.kind != "moves":
        raise BadInput("--tolerance goes with: pirateboard soak moves")
    for name, _ in args.tolerance:
        one_of("tolerance", name, [field.name for field in fields(Tolerances)])
    load_island(args.island)
    pool = ProcessPoolExecutor(args.jobs, get_context("spawn"))
    try:
        soak = Run(pool, args.seed, args.island, dict(args.tolerance))
        kinds = FULL_COUNTS if args.kind == "all" else [args.kind]
        met = [getattr(soak, kind)(args.count or FULL_COUNTS[kind]) for kind in kinds]
    finally:
        pool.shutdown(cancel_futures=True)
    return 0 if all(met) else 1


def _positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _tolerance(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name, float(value)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not like noise_steps=8") from None
