"""From magnets to raw readings: Hall sensors, multiplexers and the ADC.

There is no clock, thread or firmware here. Move `Sensors.pieces`, then ask for `scan()`.
"""

import math
import random
from typing import Any

import numpy as np

from pirateboard.errors import BadInput
from pirateboard.sim.checks import number, one_of
from pirateboard.sim.dimensions import MAGNET_ABOVE_SENSOR_MM, Tolerances
from pirateboard.sim.field import Floats, disc_field_mt
from pirateboard.sim.pieces import Pieces
from referee.island import Island
from referee.wiring import Wiring

MUX_CHANNELS = 16
CHANNELS = 3 * MUX_CHANNELS
TOP_STEP = 4095
# A DRV5055A1 on 3.3 V gives 60 mV/mT, and stays 0.2 V clear of each rail.
STEPS_PER_MT = 0.060 / 3.3 * 4096
_RAIL_STEPS = 0.2 / 3.3 * 4096
# An input with nothing on it sits anywhere and picks up hum. These figures are assumed.
_FLOATING_STEPS = (300.0, 1500.0)
_FLOATING_NOISE_STEPS = 120.0
_LONGEST_DRAW_SCANS = 128

FAULTS: dict[str, dict[str, float | None]] = {
    "stuck_low": {},
    "stuck_high": {},
    "open": {},
    "noisy": {"steps": 60.0},
    "drift": {"mt": None},
    "reversed": {},
}
"""Each kind of fault, with its options and their defaults (None: must be given)."""


class Sensors:
    """One sensor under each space, on the multiplexer channel that `wiring` gives it."""

    def __init__(
        self, island: Island, wiring: Wiring, tolerances: Tolerances | None = None, seed: int = 0
    ) -> None:
        self.tolerances = tolerances = tolerances or Tolerances()
        self.pieces = Pieces(island, tolerances, random.Random(f"pieces {seed}"))
        self.pieces.on_move = self._moved
        self._spaces = {space: index for index, space in enumerate(island.ids)}
        self._channels = list(wiring.channels)

        # Separate streams, so that the parts and the hands do not depend on how often one reads.
        parts = np.random.default_rng(random.Random(f"parts {seed}").getrandbits(64))
        self._noise = np.random.default_rng(random.Random(f"noise {seed}").getrandbits(64))
        count = len(self._spaces)
        self._zero_steps = 2048 + tolerances.zero_steps * parts.uniform(-1, 1, count)
        self._steps_per_mt = STEPS_PER_MT * (1 + tolerances.gain * parts.uniform(-1, 1, count))
        off_axis = tolerances.sensor_position_mm * np.sqrt(parts.uniform(0, 1, count))
        turn = parts.uniform(0, math.tau, count)
        self._places_mm = np.zeros((count, 3))
        self._places_mm[:, :2] = island.xy
        self._places_mm[:, 0] += off_axis * np.cos(turn)
        self._places_mm[:, 1] += off_axis * np.sin(turn)
        self._floating_steps = parts.uniform(*_FLOATING_STEPS, CHANNELS)

        self._faults: dict[tuple[str, int], dict[str, float]] = {}
        self._fields_mt: dict[str, Floats] = {}
        self._drawn: list[list[int]] = []
        self._draw_scans = 1

    def scan(self) -> list[int]:
        """One fresh reading of each space, in island order, as `AnalogIn.value` gives it."""
        return [self.read(channel) for channel in self._channels]

    def read(self, channel: int) -> int:
        """One conversion of multiplexer `channel // 16`, input `channel % 16`: 0 to 65535."""
        try:
            return self._drawn[channel].pop()
        except IndexError:
            self._draw()
            return self._drawn[channel].pop()

    def field_mt(self) -> Floats:
        """The true upward field at each space's sensor."""
        total = np.zeros(len(self._spaces))
        for piece, pose in self.pieces.poses.items():
            if piece not in self._fields_mt:
                tilt, heading = math.radians(pose.tilt), math.radians(pose.heading)
                lean = math.sin(tilt)
                axis = np.array(
                    [lean * math.cos(heading), lean * math.sin(heading), math.cos(tilt)]
                )
                offsets = self._places_mm - (pose.x, pose.y, pose.height + MAGNET_ABOVE_SENSOR_MM)
                field = disc_field_mt(offsets, axis, self.pieces.remanence_mt(piece))
                self._fields_mt[piece] = field[:, 2]
            total += self._fields_mt[piece]
        return total

    def fault(self, kind: str, space: str | None = None, **how: Any) -> None:
        """Breaks one space's sensor, or all of them, until `clear_fault`."""
        defaults = FAULTS[one_of("fault", kind, FAULTS)]
        for name in how.keys() - defaults.keys():
            takes = ", ".join(defaults) or "no options"
            raise BadInput(f"the fault {kind} has no option {name!r}; it takes {takes}")
        options = {
            name: number(f"{name}= of the fault {kind}", how.get(name, default))
            for name, default in defaults.items()
        }
        for index in self._indices(space):
            self._faults[kind, index] = options
        self._changed()

    def clear_fault(self, kind: str | None = None, space: str | None = None) -> None:
        """Repairs one kind of fault or all, on one space or all."""
        kinds = list(FAULTS) if kind is None else [one_of("fault", kind, FAULTS)]
        for index in self._indices(space):
            for each in kinds:
                self._faults.pop((each, index), None)
        self._changed()

    def _indices(self, space: str | None) -> list[int]:
        if space is None:
            return list(self._spaces.values())
        return [self._spaces[one_of("space", space, self._spaces)]]

    def _moved(self, piece: str) -> None:
        self._fields_mt.pop(piece, None)
        self._changed()

    def _changed(self) -> None:
        self._drawn = []
        self._draw_scans = 2

    def _draw(self) -> None:
        """Converts many scans at once; more each time, for as long as nothing moves."""
        mean, rms = self._inputs_steps()
        noise = self._noise.standard_normal((CHANNELS, self._draw_scans))
        steps = np.rint(mean[:, None] + rms[:, None] * noise).clip(0, TOP_STEP).astype(np.int64)
        # CircuitPython stretches 12 bits to 16 by repeating the top four.
        self._drawn = ((steps << 4) | (steps >> 8)).tolist()
        self._draw_scans = min(self._draw_scans * 4, _LONGEST_DRAW_SCANS)

    def _inputs_steps(self) -> tuple[Floats, Floats]:
        """The mean and the noise on each multiplexer input. Unused inputs are grounded."""
        field = self.field_mt()
        for (kind, index), _ in self._faults.items():
            if kind == "reversed":
                field[index] *= -1
        for (kind, index), how in self._faults.items():
            if kind == "drift":
                field[index] += how["mt"]
        output = self._zero_steps + self._steps_per_mt * field
        mean = np.zeros(CHANNELS)
        mean[self._channels] = output.clip(_RAIL_STEPS, TOP_STEP - _RAIL_STEPS)
        rms = np.full(CHANNELS, float(self.tolerances.noise_steps))
        for (kind, index), how in self._faults.items():
            channel = self._channels[index]
            if kind == "stuck_low":
                mean[channel] = 0
            elif kind == "stuck_high":
                mean[channel] = TOP_STEP
            elif kind == "open":
                mean[channel], rms[channel] = self._floating_steps[channel], _FLOATING_NOISE_STEPS
            elif kind == "noisy":
                rms[channel] = math.hypot(rms[channel], how["steps"])
        return mean, rms
