"""Latency, heap and boot times on real CircuitPython, in emulated time. See docs/emulator.md."""

import argparse
import math
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from emulated_game import Table, Timings, delay_ms, saved_game, stand_pieces
from emulated_sitting import sit
from pirateboard import Bench, LinkError, PirateboardError, drive
from pirateboard.bench.simulated import SimulatedBackend, describe
from pirateboard.emulator.board import EmulatedBoard
from referee.game import Game

HERE = Path(__file__).parent
LARGE_ISLAND = str(HERE.parent / "islands" / "great-atoll.json")
PARTS = ("usual", "long", "seats", "large", "sitting")
BOARD_SEATS = 0b1110
USUAL_TURNS = 123  # the median of a four-player game
SEED = 1
HARD = {"strength": "hard"}


class Benchmark:
    def __init__(self, uf2: str, moves: int, flash_cache: bool) -> None:
        self.uf2, self.moves, self.flash_cache = uf2, moves, flash_cache
        self.missed = 0

    def usual(self) -> None:
        print("\nThe default island, resumed after 300 turns")
        timings = self._game(None, 300, 40, boot_target_s=6)
        for name, ours, bare in zip(
            ("piece", "button"), (timings.moves_ms, timings.buttons_ms), self._bare(), strict=True
        ):
            ratio = _p95(ours) / _p95(bare)
            print(f"  {name}: p95 is {ratio:.1f} times a bare loop's {_p95(bare):.1f} ms")

    def long(self) -> None:
        print(f"\nThe default island, resumed after {10 * USUAL_TURNS:,} turns")
        self._game(None, 10 * USUAL_TURNS, 40)

    def large(self) -> None:
        print("\n48 spaces, with the board in three seats")
        self._game(LARGE_ISLAND, 0, 25, seats=BOARD_SEATS)

    def seats(self) -> None:
        print("\nThe default island, with the board in three seats")
        self._game(None, 0, 40, seats=BOARD_SEATS)

    def sitting(self) -> None:
        print("\n48 spaces and three seats, then settings, calibration, new games and test modes")
        with self._bench(LARGE_ISLAND) as (bench, board):
            _boot(bench, board, *saved_game(LARGE_ISLAND, 10 * USUAL_TURNS, SEED, BOARD_SEATS))
            children, host = sit(bench)
            crashes = board.console.getvalue().count("MemoryError")
        self._judge("times that the heap ran out", crashes, 0, "")
        self._judge("free heap, by buttons alone", children / 1024, 25, "KB", least=True)
        self._judge("free heap, with both test modes", host / 1024, 25, "KB", least=True)

    def _game(
        self,
        island: str | None,
        turns: int,
        heap_target_kb: int,
        boot_target_s: float = math.inf,
        seats: int = 0,
    ) -> Timings:
        timings = Timings()
        while len(timings.moves_ms) < self.moves:  # again, each time that the board wins
            sector, game = saved_game(island, turns, SEED, seats)
            with self._bench(island) as (bench, board):
                first_light_s, resumed_s = _boot(bench, board, sector, game)
                Table(bench, game, SEED + len(timings.moves_ms), timings).play(self.moves)
        if boot_target_s < math.inf:
            self._judge("power on to first light", first_light_s, 1, "s")
        self._judge("power on to the resumed game", resumed_s, boot_target_s, "s")
        for name, delays in (("piece", timings.moves_ms), ("button", timings.buttons_ms)):
            self._judge(f"{name} to frame, p95 of {len(delays)}", _p95(delays), 25, "ms")
            self._judge(f"{name} to frame, worst", max(delays), 50, "ms")
        free_kb = [free / 1024 for free in timings.free_bytes]
        self._judge("least free heap in the game", min(free_kb), heap_target_kb, "KB", least=True)
        print("  free KB, every 20 moves:", *(f"{kb:.1f}" for kb in free_kb))
        tries = range(heap_target_kb, 0, -3)
        spare_kb = next((kb for kb in tries if self._boots_without(island, turns, seats, kb)), 0)
        self._judge("boots with this much taken away", spare_kb, heap_target_kb, "KB", least=True)
        return timings

    def _boots_without(self, island: str | None, turns: int, seats: int, kb: int) -> bool:
        """Compiling needs more than it keeps, and no reading of the heap can see that peak."""
        code = f"ballast = bytearray({kb * 1024})\n".encode() + drive.files()["code.py"]
        with self._bench(island, code) as (bench, board):
            try:
                _boot(bench, board, *saved_game(island, turns, SEED, seats))
            except LinkError:
                return False
            return "MemoryError" not in board.console.getvalue()

    def _bare(self) -> tuple[list[float], list[float]]:
        _, island, wiring = describe(None, None, None, None, None)
        sizes = f"LEDS, MULTIPLEXERS = {len(wiring.leds)}, {len(wiring.adc_pins)}\n"
        code = (sizes + (HERE / "bare_loop.txt").read_text()).encode()
        chance, moves, buttons = random.Random(SEED), [], []
        with self._bench(None, code) as (bench, board):
            board.power_on()
            board.run(3500)
            for _ in range(40):
                bench.put("red", island.ids[0])
                moves.append(delay_ms(board, lambda lights: any(lights[wiring.leds[0]])))
                bench.down("1")
                buttons.append(delay_ms(board, lambda lights: any(lights[wiring.leds[1]])))
                bench.lift("red")
                bench.up("1")
                board.run(chance.randint(20, 30))
        return moves, buttons

    @contextmanager
    def _bench(
        self, island: str | None, code: bytes | None = None
    ) -> Iterator[tuple[Bench, EmulatedBoard]]:
        parts = describe(island, HARD, None, None, {"code.py": code} if code else None)
        board = EmulatedBoard(self.uf2, *parts, None, SEED, self.flash_cache)
        with Bench(SimulatedBackend(board)) as bench:
            yield bench, board

    def _judge(self, what: str, value: float, limit: float, unit: str, least: bool = False) -> None:
        met = value >= limit if least else value <= limit
        self.missed += not met
        target = f"target {limit:g}: {'met' if met else 'MISSED'}" if limit < math.inf else ""
        print(f"  {what:34}{value:7.2f} {unit:4}{target}", flush=True)


def _boot(bench: Bench, board: EmulatedBoard, sector: bytes, game: Game) -> tuple[float, float]:
    """Seconds to the first light, and to the first frame of the game."""
    stand_pieces(board, game.position)
    # At its very first boot CircuitPython spends a second on writing boot_out.txt.
    board.power_on()
    board.run(2600)
    board.power_off()
    board.load_nvm(sector)
    board.frames.clear()
    began_ms = board.now_ms
    bench.power_on()
    bench.wait(200)
    pirate = bench.island.ids[game.position.places[-1]]
    lit = [frame for frame in board.frames if any(frame.grb)]
    playing = [frame for frame in lit if any(board.lights(frame)[pirate])]
    return (lit[0].ms - began_ms) / 1000, (playing[0].ms - began_ms) / 1000


def _p95(values: list[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("uf2", metavar="UF2", help="CircuitPython for the Pico")
    parser.add_argument("--moves", type=int, default=200, help="of each game (default: 200)")
    parser.add_argument("--only", choices=PARTS, action="append", help="default: all")
    parser.add_argument("--flash-cache", action="store_true", help="charge for cache misses")
    args = parser.parse_args()
    benchmark = Benchmark(args.uf2, max(args.moves, 2), args.flash_cache)
    try:
        for part in args.only or PARTS:
            getattr(benchmark, part)()
    except PirateboardError as error:
        print(f"benchmark: {error}", file=sys.stderr)
        return 2
    print(f"\nTargets missed: {benchmark.missed}. Every figure is emulated.")
    return 1 if benchmark.missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
