"""All that loads a module late or needs a large block of heap, without a restart in between."""

from pirateboard import Bench
from referee.names import COLOURS


def sit(bench: Bench) -> tuple[int, int]:
    """From a game in progress. The free bytes after what children do, and after a host's turn."""
    _hold(bench, "undo", 3200, "confirm")
    bench.press("ok")
    _hold(bench, "pirate", 1700, "settings")
    bench.press("ok")
    _hold(bench, "undo", 3200, "confirm")
    bench.press("ok")
    _expect(bench, "calibrate")
    bench.start(list(COLOURS))
    after_children = bench.request("memory")["free"]
    for _ in range(2):
        bench.start(list(COLOURS), {"board_seats": ["blue"]})
        for line in ("test record", "test off", "test on", "test off", "state", "calibration"):
            bench.request(line)
    return after_children, bench.request("memory")["free"]


def _hold(bench: Bench, button: str, ms: int, phase: str) -> None:
    bench.wait(700)
    bench.press(button, ms=ms)
    _expect(bench, phase)


def _expect(bench: Bench, phase: str) -> None:
    bench.wait_until(lambda state: state["phase"] == phase)
