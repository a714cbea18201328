"""The USB data port: the cable's buffers, and `usb_cdc.data` at the board's end."""

import math

from pirateboard.sim.processor import Processor

BOARD_BUFFER_BYTES = 256
# What Linux holds for a program that has the port open and does not read it.
HOST_BUFFER_BYTES = 4096
_FRAME_US = 1000


class Cable:
    """Bytes cross only while the firmware sleeps or the host acts, so long writes come up short."""

    def __init__(self) -> None:
        self.dtr = False
        self.plugging = 0
        """Counts the times that the board left the bus; a port opened before then is dead."""
        self.host_out = bytearray()
        self.host_in = bytearray()
        self.board_out = bytearray()
        self.board_in = bytearray()

    def carry(self) -> None:
        if self.host_out:
            _pour(self.host_out, self.board_in, BOARD_BUFFER_BYTES)
        if self.board_out and self.dtr:
            _pour(self.board_out, self.host_in, HOST_BUFFER_BYTES)

    def drop(self) -> None:
        """The board resets or loses power. What the host already has stays readable."""
        self.plugging += 1
        self.dtr = False
        for buffer in (self.host_out, self.board_out, self.board_in):
            buffer.clear()


class DataPort:
    """`usb_cdc.Serial`. Both timeouts begin as None, which waits for ever."""

    __slots__ = ("_cable", "_processor", "timeout", "write_timeout")

    def __init__(self, cable: Cable, processor: Processor) -> None:
        self._cable = cable
        self._processor = processor
        self.timeout: float | None = None
        self.write_timeout: float | None = None

    @property
    def connected(self) -> bool:
        return self._cable.dtr

    @property
    def in_waiting(self) -> int:
        return len(self._cable.board_in)

    @property
    def out_waiting(self) -> int:
        return len(self._cable.board_out)

    def read(self, size: int = 1) -> bytes:
        self._processor.check()
        data = bytearray()
        due_us = self._due_us(self.timeout)
        while True:
            _pour(self._cable.board_in, data, size)
            if len(data) >= size or not self._wait(due_us):
                return bytes(data)

    def readinto(self, buffer: bytearray | memoryview) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: bytes | str) -> int:
        self._processor.check()
        left = bytearray(data.encode() if isinstance(data, str) else memoryview(data))
        total = len(left)
        due_us = self._due_us(self.write_timeout)
        out = self._cable.board_out
        while True:
            if not self._cable.dtr:
                # With no host the buffer overwrites itself; its tail greets the next connection.
                out += left
                del out[:-BOARD_BUFFER_BYTES]
                return total
            _pour(left, out, BOARD_BUFFER_BYTES)
            if not left or not self._wait(due_us):
                return total - len(left)

    def flush(self) -> None:
        self._processor.check()
        self._cable.carry()

    def reset_input_buffer(self) -> None:
        self._cable.board_in.clear()

    def reset_output_buffer(self) -> None:
        self._cable.board_out.clear()

    def _due_us(self, timeout_s: float | None) -> float:
        return math.inf if timeout_s is None else self._processor.now_us + timeout_s * 1e6

    def _wait(self, due_us: float) -> bool:
        if self._processor.now_us >= due_us:
            return False
        self._processor.spend(_FRAME_US)
        self._cable.carry()
        return True


def _pour(source: bytearray, target: bytearray, capacity: int) -> None:
    room = max(capacity - len(target), 0)
    target += source[:room]
    del source[:room]
