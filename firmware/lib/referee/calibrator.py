"""Calibration, led by lights and buttons alone.

clear   take every piece off and press ok
zero    the board averages its empty sensors
walk    put one sailor on each lit space; ok skips a space that does not answer
lift    take it off
piece   put each piece on the lit space; ok says "it is there", and again skips it
zero    once more: a zero that has moved means that a piece was there the first time
"""

from __future__ import annotations

from .calibration import (
    NOMINAL_UNIT,
    PIECE_RANGE,
    RAIL_HIGH,
    RAIL_LOW,
    UNIT_RANGE,
    Calibration,
    median,
)
from .carry import multiplexers
from .names import PIECES, PIRATE
from .rules import NONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .island import Island
    from .news import News
    from .wiring import Wiring

_ZERO_SCANS = 48
_ZERO_SPREAD = 100  # ADC steps from the median; the datasheet allows 74
_NOISE_LIMIT = 25  # steps rms
_LEAST_STEP = 45
_STEADY_MS = 100
# A sailor held over a lantern reads backwards, so a surprising reading must last longer.
_SURPRISE_MS = 700
_PIECE_MS = 250
_LEAST_CARRY = 4  # percent; less is lost in the error of measuring it


class Calibrator:
    def __init__(self, island: Island, wiring: Wiring, news: News) -> None:
        self.step = "clear"
        self.space = NONE
        self.piece = NONE
        self.problem = ""
        self.suspects: list[int] = []  # spaces whose zero is not to be believed
        self.steps: dict[int, int] = {}  # one sailor's reading, for each space walked so far
        self._island = island
        self._news = news
        self._channels = wiring.channels
        self._muxes = multiplexers(wiring.channels)
        order = sorted(range(len(island.ids)), key=lambda space: wiring.slots[space])
        self._order = [space for space in order if space != island.bay] + [island.bay]
        self._zeros: list[int] = []
        self._skipped: list[int] = []
        self._shown: list[int] = []  # each piece's level
        self._carries: dict[int, int] = {}  # by space, the percent that showed in the next
        self._leak = 0.0
        self._sums: list[int] = []
        self._wobble: list[int] = []
        self._previous: list[int] = []
        self._scans = 0
        self._noise = 3
        self._unit = NOMINAL_UNIT
        self._steady = self._began = self._steady_ms = 0
        self._checking = False

    def press_ok(self) -> bool:
        if self.step == "clear":
            self._zero(False)
        elif self.step == "walk":
            self._skipped.append(self.space)
            self._walk_on()
        elif self.step == "piece" and not self.problem:
            self._go("piece", self.space, "no_magnet")
        elif self.step == "piece":
            self._go("lift", self.space)
        else:
            return False
        return True

    def hold_ok(self) -> None:
        """The island is clear, whatever the suspect sensors say."""
        if self.step == "clear" and self.suspects:
            self._skipped += self.suspects
            self._walk_on()
        elif self.step == "lift" and 2 * abs(self._steady) > self._unit:
            self._zero(True)  # it is empty and reads as a piece: so its zero was taken under one
        elif self.step == "lift":
            self._next_piece()

    def sense(self, raw: list[int], now: int) -> Calibration | None:
        """The calibration, once it is complete."""
        if self.step == "zero":
            return self._average(raw)
        if self.step == "clear":
            return None
        offsets = [raw[s] - zero for s, zero in enumerate(self._zeros)]
        shift = median(offsets) if len(offsets) > 4 else 0
        value = offsets[self.space] - shift
        if abs(value - self._began) > max(16, 6 * self._noise):
            self._steady, self._began, self._steady_ms = value, value, now
        self._steady += (value - self._steady + 2) >> 2
        if self.step == "walk":
            self._walk(now - self._steady_ms, offsets)
        elif self.step == "lift":
            if now - self._steady_ms >= _STEADY_MS and abs(self._steady) < _LEAST_STEP:
                self._next_piece()
        elif now - self._steady_ms >= _PIECE_MS and abs(self._steady) > self._unit // 5:
            self._judge_piece()
        return None

    def _go(self, step: str, space: int = NONE, problem: str = "") -> None:
        if (step, space, problem) != (self.step, self.space, self.problem):
            if space != self.space:
                self._steady, self._began, self._steady_ms = 0, 0, self._news.now
            self.step, self.space, self.problem = step, space, problem
            self._news.tell("calibration_problem" if problem else "calibration", **self.report())

    def report(self) -> dict[str, object]:
        return {
            "step": self.step,
            "space": None if self.space == NONE else self._island.ids[self.space],
            "piece": PIECES[self.piece] if self.step == "piece" else None,
            "problem": self.problem or None,
            "suspects": sorted([self._island.ids[space] for space in self.suspects]),
        }

    def _zero(self, checking: bool) -> None:
        size = len(self._order)
        self._sums, self._wobble, self._scans = [0] * size, [0] * size, 0
        self._checking = checking
        if not checking:
            self.steps, self._skipped, self._carries, self.piece = {}, [], {}, NONE
        self.suspects = []
        self._go("zero")

    def _average(self, raw: list[int]) -> Calibration | None:
        for space, reading in enumerate(raw):
            self._sums[space] += reading
            if self._scans:
                self._wobble[space] += abs(reading - self._previous[space])
        self._previous = list(raw)
        self._scans += 1
        if self._scans < _ZERO_SCANS:
            return None
        zeros = [(total + _ZERO_SCANS // 2) // _ZERO_SCANS for total in self._sums]
        # For white noise, the mean step from one reading to the next is 1.13 times its rms.
        noises = [total * 100 // (113 * _ZERO_SCANS) + 1 for total in self._wobble]
        if not self._checking:
            for space, zero in enumerate(zeros):
                if not RAIL_LOW < zero < RAIL_HIGH or noises[space] > _NOISE_LIMIT:
                    self._skipped.append(space)
            self._zeros = zeros
        sound = [space for space in self._order if space not in self._skipped]
        if self._checking:
            off = [zero - self._zeros[space] for space, zero in enumerate(zeros)]
            middle, limit = median([off[space] for space in sound]), self._unit // 2
        else:
            self._noise = median([noises[space] for space in sound]) or 3
            off, limit = self._without_carry(zeros, sound), _ZERO_SPREAD
            middle = median([off[space] for space in sound])
        self.suspects = [s for s in sound if abs(off[s] - middle) > limit]
        if not self._checking:
            # A few sensors' median can lie far from mid-supply, where the datasheet centres them.
            self.suspects = [s for s in self.suspects if abs(off[s] - 2048) > 80]
        if self.suspects:
            self.steps, self.piece = {}, NONE
            self._go("clear", NONE, "piece_left")
        elif self._checking:
            return self._result()
        else:
            self._walk_on()
        return None

    def _without_carry(self, zeros: list[int], sound: list[int]) -> list[int]:
        """Carry-over from a grounded input pulls the next zero down, much as the pirate would.

        If it is the pirate, the second zero finds that out.
        """
        unmixed, usual = list(zeros), median([zeros[space] for space in sound])
        for mux in self._muxes:
            after = [space for space in mux.gaps if space in sound]
            low = min([usual - zeros[space] for space in after] or [0])
            if low > _ZERO_SPREAD // 2:
                mux.k = 0
                for _ in range(4):
                    mux.unmix(zeros, unmixed)
                    mux.k += sum([(usual - unmixed[s]) / zeros[s] for s in after]) / len(after)
        return unmixed

    def _walk(self, steady_ms: int, offsets: list[int]) -> None:
        beside = None
        for mux in self._muxes:
            if self.space in mux.spaces:
                at = mux.spaces.index(self.space)
                after = mux.spaces[(at + 1) % len(mux.spaces)]
                if after not in mux.gaps and self.space not in mux.gaps:
                    # The sailor's field reaches the dishes before and after alike.
                    beside = offsets[after] - offsets[mux.spaces[at - 1]]
                    self._leak += (beside - self._leak) / 8 if steady_ms else beside - self._leak
        step, usual = self._steady, median(list(self.steps.values()))
        surprising = 3 * abs(step - usual) > abs(usual)
        if abs(step) >= _LEAST_STEP and steady_ms >= (_SURPRISE_MS if surprising else _STEADY_MS):
            self.steps[self.space] = step
            if beside is not None:
                self._carries[self.space] = round(self._leak * 100 / step)
            self._walk_on()

    def _walk_on(self) -> None:
        self.suspects = []
        for space in self._order:
            if space not in self.steps and space not in self._skipped:
                self._go("walk", space)
                return
        self._unit = median([abs(step) for step in self.steps.values()]) or NOMINAL_UNIT
        done = [space for space in self._order if space in self.steps]
        if not UNIT_RANGE[0] <= self._unit <= UNIT_RANGE[1]:
            self._go("clear", NONE, "too_weak" if self._unit < NOMINAL_UNIT else "too_strong")
        elif done:
            self._go("lift", done[-1])
        else:
            self._zero(True)

    def _next_piece(self) -> None:
        if self.piece == NONE:
            self._shown.clear()
        self.piece = 0 if self.piece == NONE else self.piece + 1
        if self.piece > PIRATE:
            self._zero(True)
        else:
            self._go("piece", self.space)

    def _judge_piece(self) -> None:
        level = self._steady * 100 // self._gain(self.space) * (-1 if self.piece == PIRATE else 1)
        if PIECE_RANGE[0] <= level <= PIECE_RANGE[1]:
            self._shown.append(level)
            self._go("lift", self.space)
        else:
            problem = "upside_down" if level < 0 else "too_weak" if level < 100 else "too_strong"
            self._go("piece", self.space, problem)

    def _gain(self, space: int) -> int:
        step = self.steps.get(space, 0)
        size, unit = abs(step), self._unit
        # One placement says more about where the sailor happened to stand than about the
        # sensor, so trust it in full only if it is further out than placement can explain.
        if 5 * abs(size - unit) < 2 * unit:
            size = unit + (size - unit) // 6
        return size if step > 0 else -size

    def _result(self) -> Calibration:
        gains = [self._gain(space) for space in range(len(self._order))]
        # Crowds gather in the bay, where every piece has just been shown: a better measure.
        bay, shown = self._island.bay, self._shown + [100] * 4
        gains[bay] = gains[bay] * sum(shown) // (100 * len(shown))
        usual = median([zero for space, zero in enumerate(self._zeros) if gains[space]]) or 2048
        zeros = [
            zero if gains[space] or abs(zero - usual) < 2 * _ZERO_SPREAD else usual
            for space, zero in enumerate(self._zeros)
        ]
        carry = []
        for mux in range(3):
            seen = [c for space, c in self._carries.items() if self._channels[space] >> 4 == mux]
            percent = median(seen) if len(seen) > 2 else 0
            carry.append(min(percent, 50) if percent >= _LEAST_CARRY else 0)
        return Calibration(zeros, gains, self._unit, self._noise, tuple(carry))
