"""Finds how a board is really wired: which LED is where in the chain, and which sensor is where."""

import json

from pirateboard.errors import PirateboardError
from pirateboard.workshop.probe import Probe
from referee import wiring as wiring_format
from referee.text import show


def learn(probe: Probe) -> tuple[str, list[str]]:
    """The text of a wiring.json, and the LEDs and sensors in it that are only guesses."""
    maker, old, ids = probe.maker, probe.wiring, probe.island.ids
    maker.clear_island()
    probe.take_zeros()
    known = [name for name in old.leds if name]
    leds, channels = [""] * len(old.leds), dict[str, int]()
    for slot in sorted(old.slots):
        probe.light([slot])
        leds[slot] = name = _name(probe, known, leds)
        if name in ids and (answer := probe.find_sailor(name)):
            if answer[0] in channels.values():
                maker.say(f"  Channel {answer[0]} has answered for another space already.")
            else:
                channels[name] = answer[0]
                maker.say(f"  {name}: LED {slot + 1}, channel {answer[0]}")
    if not channels:
        raise PirateboardError("no sensor answered; `pirateboard doctor` says why")

    unlit = [name for name in known if name not in leds]
    unheard = [name for name in ids if name not in channels]
    for name in unheard:
        wanted = [old.channels[ids.index(name)], *old.channels]
        channels[name] = next(each for each in wanted if each not in channels.values())
    given = json.loads(wiring_format.dumps(old)) | {"channels": channels, "leds": leds + unlit}
    guesses = [f"the LED {name}" for name in unlit] + [f"the sensor of {name}" for name in unheard]
    return wiring_format.dumps(wiring_format.Wiring(probe.island, given)), guesses


def _name(probe: Probe, known: list[str], named: list[str]) -> str:
    """Asks which LED is lit. The guess goes on through the old order, forwards or backwards."""
    last = [known.index(name) for name in named if name][-2:]
    stride = -1 if last[1:] and last[1] < last[0] else 1
    start = last[-1] if last else -1
    onward = [known[(start + stride * step) % len(known)] for step in range(1, len(known) + 1)]
    free = [name for name in onward if name not in named]
    while (answer := probe.maker.name_of_lit(free[0])) != "-":
        matches = [answer] if answer in free else [n for n in free if n.lower() == answer.lower()]
        if matches:
            return matches[0]
        probe.maker.say(f"  {show(answer)} is taken or unknown. Names are like {free[-1]}.")
    return ""
