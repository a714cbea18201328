"""A whole simulated board: a Pico with a drive, wired to sensors, buttons, LEDs and a piezo."""

import io
import math
import random
from collections import deque
from collections.abc import Mapping
from typing import Any, NamedTuple

from pirateboard.errors import BadInput
from pirateboard.sim import faults, protocol_pirateboard
from pirateboard.sim.checks import number, one_of
from pirateboard.sim.dimensions import Tolerances
from pirateboard.sim.flash import Flash
from pirateboard.sim.interpreter import Interpreter
from pirateboard.sim.keys import Keys
from pirateboard.sim.processor import PowerCut, Processor, Reload, Reset
from pirateboard.sim.sensors import Sensors
from pirateboard.sim.stdlib import format_exception
from pirateboard.sim.usb import Cable
from referee.island import Island
from referee.names import BUTTONS
from referee.wiring import Wiring

TICKS_PERIOD_MS = 1 << 29
# CircuitPython starts its counter just short of the wrap, so that mistakes show early.
FIRST_WRAP_MS = 65_536
RECORD_LENGTH = 10_000
# Assumed. It also keeps a program that restarts at once from stopping the clock.
_START_US = 20_000


class Frame(NamedTuple):
    """What the LED chain shows from `ms` on: green, red and blue bytes in chain order."""

    ms: float
    grb: bytes


class Tone(NamedTuple):
    """What the piezo sounds from `ms` on; 0 Hz is silence."""

    ms: float
    hz: int


class Board:
    """`wiring` is how it was soldered; what the firmware believes comes from `files`.

    It begins without power, and its time passes only in `run`.
    """

    def __init__(
        self,
        files: Mapping[str, bytes],
        island: Island,
        wiring: Wiring,
        tolerances: Tolerances | None = None,
        seed: int = 0,
    ) -> None:
        if not isinstance(seed, int):
            raise BadInput(f"the seed must be a whole number, not {seed!r}")
        self.files = dict(files)
        self.island = island
        self.wiring = wiring
        self.sensors = Sensors(island, wiring, tolerances, seed)
        self.pieces = self.sensors.pieces
        self.processor = Processor()
        self.sensors.clock_ms = lambda: self.processor.now_us / 1000
        self.flash = Flash(self.processor, random.Random(f"flash {seed}"))
        self.cable = Cable()
        self.chance = random.Random(f"board {seed}")
        self.uid = self.chance.randbytes(8)
        self.url = protocol_pirateboard.register(self)

        self.console = io.StringIO()
        """Everything that the program printed, and its tracebacks."""
        self.crash: BaseException | None = None
        """The uncaught error that stopped the program, until the next boot."""
        self.frames: deque[Frame] = deque(maxlen=RECORD_LENGTH)
        self.tones: deque[Tone] = deque(maxlen=RECORD_LENGTH)
        self.boots = 0
        self.booted_us = 0
        self.reset_reason = "POWER_ON"
        self.first_wrap_ms = FIRST_WRAP_MS
        self.has_data_port = False
        self.grounded: set[str] = set()
        self.pulled_down: set[str] = set()
        """Every input that has been given a pull-down."""
        self.keypads: list[Keys] = []
        self._grb = bytes(3 * len(wiring.leds))
        self._down: set[str] = set()
        self._stuck: set[str] = set()
        self._corrupt_next = False

    # What a person does and sees.

    @property
    def now_ms(self) -> int:
        return self.processor.caller_us // 1000

    @property
    def powered(self) -> bool:
        return self.processor.powered

    def power_on(self) -> None:
        if not self.powered:
            self.processor.power_on(self._run_until_power_cut)

    def power_off(self) -> None:
        self.processor.power_off()

    def run(self, ms: float) -> None:
        self.processor.run(round(number("the time in ms", ms, 0) * 1000))

    def set_button(self, button: str, down: bool) -> None:
        one_of("button", button, BUTTONS)
        if down:
            self._down.add(button)
        else:
            self._down.discard(button)
        self._close_contacts()

    def fault(self, kind: str, space: str | None = None, **how: Any) -> None:
        if one_of("fault", kind, faults.FAULTS) in faults.SENSING:
            self.sensors.fault(kind, space, **how)
        elif space is not None:
            raise BadInput(f"the fault {kind} takes no space, but was given {space!r}")
        elif kind == "stuck_button":
            faults.refuse_others(kind, how, ["button"])
            self._stuck.add(one_of("button", how.get("button"), BUTTONS))
            self._close_contacts()
        else:
            faults.refuse_others(kind, how, [])
            self._corrupt_next = True

    def clear_fault(self, kind: str | None = None, space: str | None = None) -> None:
        if kind is None or one_of("fault", kind, faults.FAULTS) in faults.SENSING:
            self.sensors.clear_fault(kind, space)
        if space is None and kind in (None, "stuck_button"):
            self._stuck.clear()
            self._close_contacts()
        if space is None and kind in (None, "corrupt_frame"):
            self._corrupt_next = False

    def _close_contacts(self) -> None:
        for keypad in self.keypads:
            keypad.before_edge()
        pins = self.wiring.button_pins
        self.grounded = {pins[BUTTONS.index(button)] for button in self._down | self._stuck}

    def lights(self, frame: Frame | None = None) -> dict[str, tuple[int, int, int]]:
        """Each LED's red, green and blue by its name, now or in a recorded frame."""
        grb = self._grb if frame is None else frame.grb
        colours = zip(grb[1::3], grb[0::3], grb[2::3], strict=True)
        # A spare LED in the chain has no name.
        return {name: rgb for name, rgb in zip(self.wiring.leds, colours, strict=True) if name}

    # What the program does, through the stand-in modules.

    def ticks_ms(self, at_us: int) -> int:
        return ((at_us - self.booted_us) // 1000 - self.first_wrap_ms) % TICKS_PERIOD_MS

    def show(self, grb: bytes) -> None:
        if self._corrupt_next and self.processor.stopped is None:
            self._corrupt_next = False
            # A glitch on the data line: what follows it is noise.
            intact = self.chance.randrange(len(grb) // 2 + 1)
            grb = grb[:intact] + self.chance.randbytes(len(grb) - intact)
        # LEDs beyond a short frame keep their colour, and a long one runs off the chain's end.
        self._grb = grb[: len(self._grb)] + self._grb[len(grb) :]
        self.sensors.light(self._grb)
        self.frames.append(Frame(self.processor.now_us / 1000, self._grb))

    def sound(self, hz: int) -> None:
        if hz != (self.tones[-1].hz if self.tones else 0):
            self.tones.append(Tone(self.processor.now_us / 1000, hz))

    # CircuitPython's supervisor, on the processor's thread.

    def _run_until_power_cut(self) -> None:
        self.reset_reason = "POWER_ON"
        try:
            while True:
                try:
                    self._boot()
                except Reset as reset:
                    if isinstance(self.processor.stopped, PowerCut):
                        raise self.processor.stopped from None
                    self.reset_reason = reset.args[0]
                    self.processor.stopped = None
                    self.cable.drop()
        finally:
            self.cable.drop()
            self.show(bytes(len(self._grb)))

    def _boot(self) -> None:
        self.boots += 1
        self.booted_us = self.processor.now_us
        self.has_data_port = False
        self.crash = None
        self._run_program("boot.py")
        while self._run_program("code.py"):
            pass
        self.processor.spend(math.inf)

    def _run_program(self, path: str) -> bool:
        """Runs one file to its end, and tells whether it asked for a reload."""
        reload = False
        try:
            self.processor.spend(_START_US)
            Interpreter(self, in_boot_py=path == "boot.py").run(path)
        except Reload:
            reload = True
        except SystemExit:
            pass
        except Exception as error:
            if self.processor.stopped is None:
                self.crash = error
                self.console.writelines(format_exception(error))
        finally:
            self.processor.watchdog_due_us = math.inf
            self.keypads.clear()
            self.sound(0)
        self.processor.check()
        return reload
