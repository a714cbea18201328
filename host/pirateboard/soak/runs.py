"""Spreads a run's cases over every core, and judges the totals against their targets."""

import math
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from pirateboard.sim.dimensions import Tolerances
from pirateboard.soak import cases, games
from pirateboard.soak.children import Tally

MARGINS = (
    ("noise_steps", (5, 7, 10, 13, 16, 20, 25, 30)),
    ("magnet_strength", (0.8, 0.7, 0.6, 0.5, 0.4)),
    ("magnet_strength", (1.2, 1.4, 1.6, 1.8, 2.0)),
    ("magnet_spread", (0.1, 0.15, 0.2, 0.25, 0.3, 0.4)),
    ("sensor_position_mm", (0.75, 1, 1.25, 1.5, 2, 2.5, 3)),
    ("dish_play_mm", (1.5, 2, 2.5, 3, 4, 5)),
)
_PROGRESS_EVERY_S = 5
_USUAL_ALARMS_IN_1000 = 3  # nominal parts give this many now and then


@dataclass(frozen=True)
class Run:
    pool: Executor
    seed: int
    island: Path | None
    tolerances: dict[str, float]

    def moves(self, count: int) -> bool:
        total = self._moves(count, self.tolerances)
        errors = ("wrong", "missed", "false alarms", "not calibrated", "not started")
        _print_totals("Moves with messy hands, from raw readings up", total, ("moves", *errors))
        faults = sum(total[kind] for kind in errors if kind != "false alarms")
        return _verdict(not faults and total["false alarms"] * 1000 < total["moves"])

    def illegal(self, count: int) -> bool:
        case = partial(cases.illegal, path=self.island)
        total = self._total("illegal", case, math.ceil(count / cases.PER_CASE), cases.PER_CASE)
        _print_totals("Illegal placements", total, ("placements", "not flagged", "became a move"))
        sound = total["placements"] >= count and not total["became a move"]
        return _verdict(sound and total["not flagged"] * 100 <= total["placements"])

    def games(self, count: int) -> bool:
        total = self._total("games", partial(games.game, path=self.island), count, 1)
        title = "Whole games through the full stack, with faults and power cuts"
        _print_totals(title, total, ("games", "finished", "diverged"))
        return _verdict(total["finished"] == count)

    def margins(self, count: int) -> bool:
        """Has no target: it is a table for builders."""
        rows = []
        for name, levels in MARGINS:
            last_sound, first_error = getattr(Tolerances(), name), "none found"
            for level in levels:
                total = self._moves(count, {name: level}, quiet=True)
                errors = [k for k in total if k != "moves" and not k.startswith("left out")]
                usual = total["false alarms"] * 1000 <= _USUAL_ALARMS_IN_1000 * total["moves"]
                if errors and not (errors == ["false alarms"] and usual):
                    first_error = f"{level:g}: " + ", ".join(f"{total[k]} {k}" for k in errors)
                    break
                last_sound = level
            rows.append(
                f"  {name:20}{getattr(Tolerances(), name):<9g}{last_sound:<11g}{first_error}"
            )
        print(f"\nMargins, {count:,} moves at each level (simulated)")
        print(f"  {'tolerance':20}{'nominal':9}{'no errors':11}first errors", *rows, sep="\n")
        return True

    def _moves(self, count: int, given: dict[str, float], quiet: bool = False) -> Counter[str]:
        case = partial(cases.moves, path=self.island, tolerances=replace(Tolerances(), **given))
        name = "moves" + "".join(f" --tolerance {key}={value:g}" for key, value in given.items())
        return self._total(name, case, math.ceil(count / cases.PER_CASE), cases.PER_CASE, quiet)

    def _total(
        self, name: str, case: Callable[[int], Tally], count: int, size: int, quiet: bool = False
    ) -> Counter[str]:
        total: Counter[str] = Counter()
        seeds, shown_s = range(self.seed, self.seed + count), 0.0
        island = f" --island {self.island}" if self.island else ""
        for seed, tally in zip(seeds, self.pool.map(case, seeds), strict=True):
            total.update(tally.counts)
            for failure in tally.failures[: 1 if quiet else None]:
                print(failure)
                print(f"  repeat: pirateboard soak {name} --seed {seed} --count {size}{island}")
            if time.monotonic() - shown_s > _PROGRESS_EVERY_S:
                shown_s = time.monotonic()
                print(f"{name}: {seed - self.seed + 1} of {count} boards", file=sys.stderr)
                sys.stdout.flush()
        return total


def _print_totals(title: str, total: Counter[str], first: tuple[str, ...]) -> None:
    print(f"\n{title} (simulated)")
    for kind in [*first, *sorted(total.keys() - set(first))]:
        print(f"  {total[kind]:>9,}  {kind}")


def _verdict(met: bool) -> bool:
    print("  Target met." if met else "  TARGET MISSED.", flush=True)
    return met
