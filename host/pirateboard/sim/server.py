"""Runs a board in real time, with its data port on a loopback socket for another process."""

import os
import select
import socket
import time

from pirateboard.errors import BadInput, PirateboardError
from pirateboard.sim.board import Board
from pirateboard.sim.usb import HOST_BUFFER_BYTES

_STEP_S = 0.004
# After a stall, such as a laptop's sleep, the board skips the lost time rather than racing.
_LONGEST_STEP_MS = 250
# DTR stays low this long between clients, so that the firmware sees the first one go.
_HANG_UP_MS = 100
# A client that has stopped sending, as `echo hello | nc` does, still gets its answers.
_LINGER_MS = 300


class Server:
    """One client at a time; the next waits its turn. A connection stands for DTR high."""

    def __init__(self, board: Board, tcp_port: int = 0) -> None:
        if not 0 <= tcp_port <= 65535:
            raise BadInput(f"the TCP port must be from 0 to 65535, not {tcp_port}")
        try:
            self._listener = socket.create_server(("127.0.0.1", tcp_port))
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno else str(error)
            raise PirateboardError(f"cannot listen on TCP port {tcp_port}: {reason}") from None
        self._listener.setblocking(False)
        self.url = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        self._board = board
        self._client: socket.socket | None = None
        self._plugging = 0
        self._hang_up_at_ms: int | None = None
        self._accept_at_ms = 0
        self._stopping = False

    def serve(self) -> None:
        """Returns after `stop`, which a signal handler or another thread may call."""
        self._board.power_on()
        then = time.monotonic()
        while not self._stopping:
            time.sleep(_STEP_S)
            now = time.monotonic()
            self._board.run(min((now - then) * 1000, _LONGEST_STEP_MS))
            then = now
            if self._board.crash is not None:
                raise PirateboardError(f"the firmware stopped with {self._board.crash!r}")
            if self._client is None:
                self._accept()
            elif not self._exchange(self._client):
                self._hang_up()

    def stop(self) -> None:
        self._stopping = True

    def close(self) -> None:
        self._hang_up()
        self._listener.close()
        self._board.power_off()

    def _accept(self) -> None:
        if self._board.now_ms < self._accept_at_ms:
            return
        try:
            self._client, _ = self._listener.accept()
        except (BlockingIOError, ConnectionError):
            return
        self._client.setblocking(False)
        self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._plugging = self._board.cable.plugging
        self._board.cable.dtr = True

    def _exchange(self, client: socket.socket) -> bool:
        """Moves what it can in both directions, and tells whether the client is still there."""
        cable, now_ms = self._board.cable, self._board.now_ms
        if cable.plugging != self._plugging:
            return False
        try:
            readable, writable, _ = select.select([client], [client], [], 0)
            if readable and len(cable.host_out) < HOST_BUFFER_BYTES:
                data = client.recv(HOST_BUFFER_BYTES)
                cable.host_out += data
                if not data and (cable.host_out or self._hang_up_at_ms is None):
                    self._hang_up_at_ms = now_ms + _LINGER_MS
            cable.carry()
            if writable and cable.host_in:
                del cable.host_in[: client.send(cable.host_in)]
        except BlockingIOError:
            pass
        except OSError:
            return False
        return self._hang_up_at_ms is None or now_ms < self._hang_up_at_ms

    def _hang_up(self) -> None:
        if self._client is not None:
            self._client.close()
        self._client = self._hang_up_at_ms = None
        self._accept_at_ms = self._board.now_ms + _HANG_UP_MS
        cable = self._board.cable
        cable.dtr = False
        cable.host_in.clear()
        cable.host_out.clear()
