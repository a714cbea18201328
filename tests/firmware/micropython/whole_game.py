"""Run by MicroPython with the firmware's folder: calibrates, plays a game, and restarts in it."""

import gc
import json
import random
import sys

import fakes
from fakes import World

FIRMWARE = sys.argv[1]
UNIT = 123
BUTTONS = ("1", "2", "3", "4", "pirate", "ok", "undo")
sys.path.append(FIRMWARE + "/lib")
fakes.install()

from referee import drive, start  # noqa: E402


def read(name, most_bytes):
    try:
        with open(FIRMWARE + "/" + name, "rb") as file:
            return file.read()
    except OSError:
        return None


def boot():
    global app
    app = None
    gc.collect()
    app = start.Start().load()
    wait(100)


def wait(ms):
    for _ in range(ms // 4):
        World.ticks += 4
        app.step()
        World.from_board = World.from_board[-1500:]


def ask(line):
    World.from_board, World.to_board = b"", line.encode() + b"\n"
    wait(60)
    lines = World.from_board.split(b"\n")[:-1]
    reply = json.loads([line for line in lines if b'"ok": ' in line].pop())
    assert reply["ok"], reply
    return reply


def press(button):
    for closed in (True, False):
        World.keys.append((BUTTONS.index(button), closed))
        wait(320)


def place(pieces):
    World.readings = [2048] * 48
    for piece, space in pieces.items():
        World.readings[app.island.index(space)] += -UNIT if piece == "pirate" else UNIT
    wait(60)


def places(state):
    return dict(state["sailors"], pirate=state["pirate"])


def nearest(ends, goals):
    island, near = app.island, list(goals)
    for space in near:
        if space in ends:
            return space
        around = [island.ids[other] for other in island.neighbours[island.index(space)]]
        near += [other for other in around if other not in near]


drive.read = read
random.seed(1)
boot()
press("ok")
while (state := ask("state"))["phase"] == "calibrate":
    asked = state["calibration"]
    wanted = asked["step"] in ("walk", "piece")
    place({asked["piece"] or "red": asked["space"]} if wanted else {})
for button in "1234":
    press(button)
place(places(ask("state")))
press("ok")

steps = 0
while (state := ask("state"))["phase"] != "won":
    steps += 1
    assert steps < 2000
    if steps % 50 == 0:
        boot()
        assert ask("state") == state
    if state["phase"] == "roll":
        press(random.choice(["1", "2", "3", "4", "pirate", "pirate"]))
    elif state["phase"] == "move":
        piece = "pirate" if state["die"] == "pirate" else state["turn"]
        gems = state["gems"][state["turn"]]
        goals = gems["hideouts"] if gems["chest"] < 2 and gems["hideouts"] else ["bay"]
        end = nearest(state["legal"], state["sailors"].values() if piece == "pirate" else goals)
        place(dict(places(state), **{piece: end}))
    else:
        press(random.choice(state["choices"]))
for line in ("frame", "raw", "levels", "calibration", "set brightness 0.5", "test on", "assume"):
    ask(line)
ask('position {"players": ["red", "blue"], "gems": {"red": {"chest": 2}}}')
print(json.dumps({"aboard": state["gems"][state["winner"]]["aboard"], "steps": steps}))
