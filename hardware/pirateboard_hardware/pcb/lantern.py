"""The lantern board: one LED and one sensor. Power and data pass through it to the next."""

from pirateboard_hardware.pcb import kinds
from pirateboard_hardware.pcb.model import BACK, FRONT, Board, Legend

_LEGENDS = ("5V", "DAT", "GND", "AG", "3V3")


def board() -> Board:
    """The dish's axis is at (0, 0). Both grounds stay apart as far as the Pico."""
    b = Board("lantern", (-17, -11, 17, 11), (210, 110))
    fed = kinds.header(
        "IN", 1, "5V:power_out", "DIN:output", "GND:power_out", "AGND:power_out", "3V3:power_out"
    )
    onward = kinds.header("OUT", 1, "5V", "DOUT", "GND", "AGND", "3V3")
    j1 = b.add(
        "J1",
        fed._replace(left=[], right=fed.left),
        ["5V", "DIN", "GND", "AGND", "3V3A"],
        (14, -5.08),
        (6, 11),
    )
    j2 = b.add("J2", onward, ["5V", "DOUT", "GND", "AGND", "3V3A"], (-14, -5.08), (66, 11))
    j3 = b.add("J3", kinds.header("SIGNAL", 1, "OUT"), ["SIG"], (8, 5.2), (54, 27))
    led = b.add(
        "D1", kinds.LED, {"VDD": "5V", "DOUT": "DOUT", "VSS": "GND", "DIN": "DIN"}, (0, 0), (36, 11)
    )
    sensor = b.add(
        "U1", kinds.SENSOR, {"VCC": "3V3A", "GND": "AGND", "OUT": "SIG"}, (-1.27, 4.2), (36, 27)
    )
    c1 = b.add("C1", kinds.C_100N, ["5V", "GND"], (0, -3.9), (39, 18))
    c2 = b.add("C2", kinds.C_100N, ["3V3A", "AGND"], (-0.635, 6.5), (39, 33))
    b.notes += [
        ((4, 6), "From the controller, or the lantern before"),
        ((62, 6), "To the next LED"),
    ]
    b.notes += [
        ((50, 23), "To this space's multiplexer input"),
        ((4, 38), "No capacitor on SIG. AGND joins GND only at the Pico."),
    ]

    for net, pin in (("5V", 1), ("GND", 3), ("AGND", 4)):
        b.route(net, 1.0, BACK, j1[pin], j2[pin])
    b.route("3V3A", 1.0, BACK, j1[5], (10.9, 8.2), (-10.9, 8.2), j2[5])
    b.route("5V", 0.5, FRONT, led[1], (-2.45, -5.08), BACK)
    b.route("5V", 0.5, FRONT, c1[1], (-2.45, -3.9))
    b.route("GND", 0.4, FRONT, c1[2], (0.95, 0), BACK)
    b.route("GND", 0.4, FRONT, led[3], (0.95, 1.65), (0.95, 0))
    b.route("DIN", 0.3, FRONT, j1[2], (4.9, -2.54), (4, -1.65), led[4])
    b.route("DOUT", 0.3, FRONT, led[2], (-6, 1.65), (-10.2, -2.54), j2[2])
    b.route("AGND", 0.5, BACK, sensor[2], (0, 2.54))
    b.route("3V3A", 0.5, BACK, sensor[1], (-1.27, 8.2))
    b.route("3V3A", 0.4, FRONT, sensor[1], (-1.27, 6.5), c2[1])
    b.route("AGND", 0.4, FRONT, sensor[2], (0, 6.5), c2[2])
    b.route("SIG", 0.3, FRONT, sensor[3], (7, 4.2), j3[1])

    for header, side, name in ((j1, 1, "IN"), (j2, -1, "OUT")):
        b.legends.append(Legend(name, (14 * side, -8.3), on_back=True))
        for pin, text in enumerate(_LEGENDS, 1):
            b.legends.append(Legend(text, (11.1 * side, header[pin][1]), on_back=True, size=0.8))
    b.legends += [
        Legend("SIG", (5.2, 6), on_back=True, size=0.8),
        Legend("pirateboard lantern", (0, -9)),
    ]
    b.legends += [Legend("marked face up", (0, 9.4), size=0.8)]
    return b
