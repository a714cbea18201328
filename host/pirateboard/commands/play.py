"""`pirateboard play`: a game on the simulated board, for people."""

import argparse
import random
import sys

from . import add_game_arguments, colours, open_bench

HELP = "play a game on the simulated board"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--terminal",
        action="store_true",
        help="draw the board here and take typed moves, from the keyboard or a pipe (the default)",
    )
    add_game_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from .. import terminal

    seed = random.randrange(10_000) if args.seed is None else args.seed
    # The limits that protect a USB port would only make the screen dim.
    with open_bench(args, seed, brightness=100, led_budget_ma=1500) as bench:
        bench.start(colours(args))
        terminal.play(bench, sys.stdin, sys.stdout)
    return 0
