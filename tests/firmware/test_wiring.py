import itertools
import json
import math
import random
from pathlib import Path

import pytest

from referee import island, wiring

ROOT = Path(__file__).parents[2]
LANTERN, SKULL, ATOLL = (
    island.parse((ROOT / name).read_bytes())
    for name in ("firmware/island.json", "islands/skull-rock.json", "islands/great-atoll.json")
)
NAMES = wiring.led_names(LANTERN)


def parse(given):
    return wiring.parse(LANTERN, json.dumps(given).encode())


def test_default_pins():
    found = wiring.parse(LANTERN, None)
    assert found.select_pins == ("GP2", "GP3", "GP4", "GP5")
    assert found.button_pins == tuple(f"GP{n}" for n in range(6, 13))
    assert (found.led_pin, found.piezo_pin, found.adc_pins) == ("GP0", "GP15", ("GP26", "GP27"))
    assert found.channels == list(range(29))
    assert [len(wiring.parse(isle, None).adc_pins) for isle in (SKULL, ATOLL)] == [1, 3]


def test_logical_order():
    assert NAMES[:29] == LANTERN.ids
    assert [NAMES[n] for n in (29, 32, 33, 49, 56, 60, 72, 91)] == [
        *("gem.cave.red", "gem.cave.blue", "gem.palm.red", "die.1"),
        *("chest.red.1", "chest.yellow.1", "aboard.red.1", "aboard.blue.5"),
    ]


def test_the_default_chain_never_changes():
    """Boards are soldered to it."""
    leds = wiring.parse(LANTERN, None).leds
    assert " ".join(name for name in leds if "." not in name) == (
        "bay r14 r15 r16 r17 reef r18 r1 r2 cave r3 r4 r5 palm r6 r7 r8 r9 wreck r10 r11 r12 well"
        " r13 m2 m1 lair m3 m4"
    )
    assert leds[5:10] == ["reef", *(f"gem.reef.{c}" for c in ("red", "yellow", "green", "blue"))]
    assert leds[49:56] == [f"die.{n}" for n in range(1, 8)]
    assert leds[59:61] == ["chest.red.4", "aboard.red.1"]
    assert leds[65::9] == ["chest.yellow.1", "chest.green.1", "chest.blue.1"]


@pytest.mark.parametrize("isle", [LANTERN, SKULL, ATOLL], ids=lambda isle: isle.name)
def test_the_chain_is_complete_short_and_round_trips(isle):
    found = wiring.parse(isle, None)
    assert [found.leds[slot] for slot in found.slots] == wiring.led_names(isle)
    assert sorted(found.slots) == list(range(len(found.leds)))
    points = [isle.xy[isle.index(name)] for name in found.leds if "." not in name]
    assert sum(itertools.starmap(math.dist, itertools.pairwise(points))) < 85 * len(points)
    assert vars(wiring.parse(isle, wiring.dumps(found).encode("utf-16"))) == vars(found)


def test_a_file_overrides_only_what_it_names():
    found = parse({"led_pin": "gp1", "channels": {"bay": 40}, "leds": ["", *NAMES[::-1], ""]})
    assert (found.led_pin, found.piezo_pin, len(found.adc_pins)) == ("GP1", "GP15", 3)
    assert found.channels == [*range(28), 40]
    assert (found.slots[0], found.slots[-1], len(found.leds)) == (92, 1, 94)
    assert vars(parse({})) == vars(wiring.parse(LANTERN, None))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([], "one object"),
        ({"version": 2}, '"version" is 2'),
        ({"ledpin": "GP1"}, 'unknown key "ledpin"'),
        ({"led_pin": "GP25"}, '"GP25" is not one of the pins'),
        ({"led_pin": "GP2"}, "GP2 is used twice"),
        ({"select_pins": ["GP1"]}, "list of 4 pins"),
        ({"adc_pins": ["GP26"]}, "each of 2 multiplexers"),
        ({"adc_pins": ["GP26", "GP1"]}, "GP26 to GP28"),
        ({"channels": {"moon": 30}}, 'no space "moon"'),
        ({"channels": {"bay": 48}}, "bay has 48; use 0 to 47"),
        ({"channels": {"bay": 0}}, "r1 and bay are both on channel 0"),
        ({"leds": NAMES[1:]}, '"r1" once, not 0 times'),
        ({"leds": [*NAMES, "r1"]}, '"r1" once, not 2 times'),
        ({"leds": [*NAMES, "die.8"]}, 'number 93, "die.8"'),
    ],
)
def test_faults(given, message):
    with pytest.raises(wiring.WiringError, match=message):
        parse(given)


def test_fuzzed_files_raise_only_wiring_errors():
    rng = random.Random(1)
    good = wiring.dumps(wiring.parse(SKULL, None))
    junk = [None, True, 0, 47, -1, 1.5, "", "GP1", "bay", [], [[]], {}, {"bay": []}]
    refused = 0
    for _ in range(1500):
        given = json.loads(good)
        holder = rng.choice([given, *(v for v in given.values() if isinstance(v, list | dict))])
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = rng.choice(junk)
        data = bytearray(json.dumps(given).encode())
        if rng.random() < 0.3:
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            found = wiring.parse(SKULL, bytes(data))
            assert len(set(found.channels)) == len(SKULL.ids)
        except wiring.WiringError:
            refused += 1
    assert 1000 < refused < 1500
