"""Puts the firmware on a CircuitPython drive, so that a cut at any moment loses nothing.

code.py is swapped for a notice first and put back last, so a board never runs half of two
versions. Each file is written under another name and then renamed.
"""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from pirateboard import drive
from pirateboard.errors import PirateboardError
from referee import settings

BACKUPS = "backup"
UNFINISHED = b"""\
# pirateboard: the copy of the firmware has not finished.
import time

import board
import digitalio
import neopixel_write

print("The firmware is incomplete. Run `pirateboard flash` again.")
chain = digitalio.DigitalInOut(board.GP0)
chain.switch_to_output()
while True:
    neopixel_write.neopixel_write(chain, b"\\x00\\x00\\x30" * 8)
    time.sleep(0.5)
"""

_PACKAGE = "lib/referee"
_SCRATCH = "pirateboard.tmp"
# CircuitPython would run or import these in place of ours.
_SHADOWS = ("code.txt", "boot.txt", "referee", "referee.py", "referee.mpy")
_CLUSTER_BYTES = 1024
_FOLDERS_BYTES = 8 * _CLUSTER_BYTES


@dataclass
class Plan:
    """Paths are from the drive's top."""

    wanted: dict[str, bytes]
    write: list[str] = field(default_factory=list)
    back_up: list[str] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def plan(top: Path, island: Path | None = None, wiring: Path | None = None) -> Plan:
    """Checks the files and the free space, and changes nothing."""
    shipped = drive.files()
    job = Plan(dict(shipped))
    for name, given in (("island.json", island), ("wiring.json", wiring), ("settings.toml", None)):
        present = _contents(top / name)
        if given is not None:
            job.wanted[name] = drive.read(given, name.partition(".")[0])
        elif present is not None and not shipped.get(name, b"").startswith(present.strip()):
            job.wanted[name] = present
            job.notes.append(f"Kept your {name}.")
    shape = drive.parse_island(job.wanted["island.json"], str(island or top / "island.json"))
    drive.parse_wiring(shape, job.wanted.get("wiring.json"), str(wiring or top / "wiring.json"))
    try:
        settings.parse(job.wanted["settings.toml"])
    except settings.SettingsError as error:
        job.notes.append(f"Mend settings.toml, or the board will blink three times: {error}")

    for name, data in job.wanted.items():
        present = _contents(top / name)
        if present == data:
            continue
        job.write.append(name)
        if present == UNFINISHED:
            job.notes.append("The last copy was cut short; this one repairs it.")
        elif present and "/" not in name and not shipped.get(name, b"").startswith(present):
            job.back_up.append(name)
    job.back_up += [name for name in _SHADOWS if (top / name).exists()]
    inside = [path.relative_to(top).as_posix() for path in (top / _PACKAGE).rglob("*")]
    job.stale = [
        name
        for name in sorted([*inside, _SCRATCH], reverse=True)
        if name not in job.wanted and (top / name).exists() and "/._" not in name
    ]
    _check_room(top, job)
    return job


def carry_out(top: Path, job: Plan) -> Iterator[str]:
    """Does it, and says what it did."""
    for name in job.back_up:
        yield f"Backed up your {name} as {_back_up(top, name, keep=name in job.wanted)}."
    if job.write or job.stale:
        _write(top, "code.py", UNFINISHED)
        for name in job.stale:
            if (top / name).is_dir():
                shutil.rmtree(top / name)
            else:
                (top / name).unlink(missing_ok=True)
        for name in [*(name for name in job.write if name != "code.py"), "code.py"]:
            _write(top, name, job.wanted[name])
    if hasattr(os, "sync"):
        os.sync()
    for name, data in job.wanted.items():
        _verify(top, name, data)
    removed = f", removed {len(job.stale)} stale" if job.stale else ""
    yield f"Copied {len(job.write)} files{removed}, and verified all {len(job.wanted)}."


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _check_room(top: Path, job: Plan) -> None:
    def room(size: int) -> int:
        return -(-size // _CLUSTER_BYTES) * _CLUSTER_BYTES

    new = [room(len(job.wanted[name])) for name in job.write]
    going = [name for name in job.write + job.stale if name not in job.back_up]
    freed = sum(len(_contents(top / name) or b"") for name in going)
    needed, free = (
        sum(new) + max(new, default=0) + _FOLDERS_BYTES - freed,
        shutil.disk_usage(top).free,
    )
    if new and needed > free:
        raise PirateboardError(
            f"{top} has {free // 1024} KB free and the firmware needs {needed // 1024 + 1};"
            " move some files off it, and empty its trash"
        )


def _back_up(top: Path, name: str, keep: bool) -> str:
    source = top / name
    for number in count(1):
        backup = f"{BACKUPS}/{source.stem}{f'-{number}' * (number > 1)}{source.suffix}"
        if not (top / backup).exists() or (keep and _contents(top / backup) == source.read_bytes()):
            break
    if keep:  # until its replacement is whole
        _write(top, backup, source.read_bytes())
    else:
        (top / BACKUPS).mkdir(exist_ok=True)
        source.rename(top / backup)
    return backup


def _write(top: Path, name: str, data: bytes) -> None:
    (top / name).parent.mkdir(parents=True, exist_ok=True)
    with (top / _SCRATCH).open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    _verify(top, _SCRATCH, data)
    (top / _SCRATCH).replace(top / name)


def _verify(top: Path, name: str, data: bytes) -> None:
    with (top / name).open("rb") as file:
        if hasattr(os, "posix_fadvise"):  # read the drive, not the computer's cache of it
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        if file.read() != data:
            raise PirateboardError(f"{top / name} did not arrive whole; flash again")
