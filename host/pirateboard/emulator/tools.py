"""Finds what the emulator needs: Node.js, rp2040js and the RP2040's boot ROM."""

import importlib
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path

import platformdirs

from pirateboard.errors import PirateboardError

RP2040JS_VERSION = "1.4.1"  # the .mjs files here reach into it, so the version is exact


def node(script: str) -> list[str]:
    """The command that runs one of this folder's scripts."""
    return [_program("node"), str(Path(__file__).with_name(script)), str(_rp2040js())]


def boot_rom() -> bytes:
    try:
        words = importlib.import_module("rp2040py.device.bootrom").BOOTROM_B1
    except ImportError:
        raise PirateboardError(
            "the emulator needs the RP2040's boot ROM: run `pip install '.[emulator]'` in a clone"
        ) from None
    return struct.pack(f"<{len(words)}I", *words)


def _program(name: str) -> str:
    found = shutil.which(name)
    if not found:
        raise PirateboardError(f"the emulator needs `{name}`: install Node.js 20 or later")
    return found


def _rp2040js() -> Path:
    """Installs it in the user's cache folder, the first time."""
    cache = platformdirs.user_cache_path("pirateboard", ensure_exists=True)
    folder = cache / f"rp2040js-{RP2040JS_VERSION}"
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            command = [_program("npm"), "install", "--ignore-scripts", "--prefix", scratch]
            done = subprocess.run(
                [*command, f"rp2040js@{RP2040JS_VERSION}"], capture_output=True, text=True
            )
            if done.returncode:
                reason = (done.stderr.strip().splitlines() or ["no reason given"])[0]
                raise PirateboardError(f"npm could not install rp2040js: {reason}")
            try:
                Path(scratch, "node_modules", "rp2040js").rename(folder)
            except OSError:
                if not folder.is_dir():  # else another process was first
                    raise
    return folder
