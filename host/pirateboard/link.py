"""The host's end of the serial protocol (docs/protocol.md), over any pyserial port or URL."""

import contextlib
import json
import time
from collections import deque
from collections.abc import Callable
from typing import Any, Self

import serial

from pirateboard.errors import BadInput, LinkError, Refused

Message = dict[str, Any]

MAX_REQUEST_BYTES = 1024
# Far above the longest reply. It only stops another kind of device from filling the memory.
MAX_LINE_BYTES = 65_536
_READ_TIMEOUT_S = 0.05
_LOG_LINES = 200


class Decoder:
    """Bytes in, messages out. Whatever is not a JSON object on a line of its own is dropped."""

    def __init__(self) -> None:
        self._partial = b""
        self._too_long = False

    def feed(self, data: bytes) -> list[Message]:
        *lines, self._partial = (self._partial + data).split(b"\n")
        if lines and self._too_long:
            lines, self._too_long = lines[1:], False
        if len(self._partial) > MAX_LINE_BYTES:
            self._partial, self._too_long = b"", True
        messages = []
        for line in lines:
            with contextlib.suppress(ValueError, RecursionError):
                message = json.loads(line.decode())
                if isinstance(message, dict):
                    messages.append(message)
        return messages


class Link:
    """Requests and events for one board. It opens the port when needed, and again after a reset.

    `clock_ms` is the board's time: the wall clock for a real one, virtual for a simulated one.
    """

    def __init__(self, url: str, clock_ms: Callable[[], float] | None = None) -> None:
        self.url = url
        self.events: list[Message] = []
        self.lost_events = 0
        """How many events the gaps in `seq` have shown to be missing."""
        self.log: deque[str] = deque(maxlen=_LOG_LINES)
        """The latest traffic: "> " is to the board, "< " from it."""
        self._clock_ms = clock_ms or (lambda: time.monotonic() * 1000)
        self._port: serial.SerialBase | None = None
        self._decoder = Decoder()
        self._last_id = 0
        self._last_seq: int | None = None

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def open(self) -> serial.SerialBase:
        if self._port is None:
            try:
                self._port = serial.serial_for_url(
                    self.url, timeout=_READ_TIMEOUT_S, write_timeout=2
                )
                # Ends any half line that an earlier program left in the board's buffer.
                self._port.write(b"\n")
            except (OSError, ValueError) as error:
                self.close()
                raise LinkError(f"cannot open {self.url}: {error}") from None
            self._decoder = Decoder()
        return self._port

    def close(self) -> None:
        port, self._port = self._port, None
        if port is not None:
            with contextlib.suppress(OSError):
                port.close()

    def poll(self) -> None:
        """Collects the events that have arrived, without waiting. A board that is away is fine."""
        try:
            while self._receive(wait=False) is not None:
                pass
        except (OSError, LinkError):
            self.close()
            with contextlib.suppress(LinkError):
                self.open()

    def request(self, line: str, timeout_ms: float = 5000) -> Message:
        """Sends `verb args` and gives the reply's own fields. A refusal raises Refused."""
        if not isinstance(line, str) or not line.strip() or "\n" in line or "\r" in line:
            raise BadInput(f"a request is one line of text, such as 'state', not {line!r}")
        self._last_id += 1
        text = f"#{self._last_id} {line}"
        data = text.encode() + b"\n"
        if len(data) > MAX_REQUEST_BYTES:
            raise BadInput(f"a request takes at most {MAX_REQUEST_BYTES} bytes, not {len(data)}")
        verb = line.split()[0]
        self.poll()
        try:
            self.open().write(data)
            self.log.append(f"> {text}")
            reply = self._await_reply(self._clock_ms() + timeout_ms)
        except OSError as error:
            # Not sent again: the board may have obeyed before it went.
            self.close()
            raise LinkError(f"lost {self.url} during `{verb}`: {error}") from None
        if reply is None:
            raise LinkError(f"no answer to `{verb}` from {self.url} in {timeout_ms / 1000:g} s")
        if not reply.get("ok"):
            raise Refused(f"the board refused `{verb}`: {reply.get('error')}")
        return {key: value for key, value in reply.items() if key not in ("id", "ok", "reply")}

    def _await_reply(self, due_ms: float) -> Message | None:
        while self._clock_ms() < due_ms:
            for reply in self._receive(wait=True) or ():
                if reply.get("id") == self._last_id:
                    return reply
        return None

    def _receive(self, wait: bool) -> list[Message] | None:
        """Reads once, keeps the events and gives the replies; None if there were no bytes."""
        port: Any = self.open()
        count = port.in_waiting or int(wait)
        data = port.read(count) if count else b""
        if not data:
            return None
        replies = []
        for message in self._decoder.feed(data):
            self.log.append(f"< {json.dumps(message)}")
            if "event" in message and "ok" not in message:
                self._keep(message)
            else:
                replies.append(message)
        return replies

    def _keep(self, event: Message) -> None:
        self.events.append(event)
        seq = event.get("seq")
        if isinstance(seq, int):
            # A number that goes back is a restart, not a loss.
            if self._last_seq is not None and seq > self._last_seq:
                self.lost_events += seq - self._last_seq - 1
            self._last_seq = seq
