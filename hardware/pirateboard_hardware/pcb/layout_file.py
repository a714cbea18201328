"""Writes a board as a KiCad 6 layout, and as a picture."""

from collections.abc import Iterator
from itertools import pairwise

from pirateboard.art import svg
from pirateboard.art.svg import Point
from pirateboard_hardware.pcb import model
from pirateboard_hardware.pcb.model import BACK, FRONT, Board, Footprint, Part
from pirateboard_hardware.pcb.sexpr import block, font, node, quoted

ORIGIN_MM = 50  # keeps the board on KiCad's sheet
_LAYERS = {
    0: FRONT,
    31: BACK,
    34: "B.Paste",
    35: "F.Paste",
    36: "B.SilkS",
    37: "F.SilkS",
    38: "B.Mask",
    39: "F.Mask",
    44: "Edge.Cuts",
    46: "B.CrtYd",
    47: "F.CrtYd",
    48: "B.Fab",
    49: "F.Fab",
}
# These can be fitted the wrong way round, and so get a dot beside pad 1.
_HANDED = ("SOIC-24W", "SOT-23-5", "PLCC4_5x5", "TO-92_Legs", "Pico")


def kicad_pcb(board: Board) -> str:
    numbers = {net: number for number, net in enumerate(board.nets(), 1)}
    layers = [
        node(str(n), quoted(name), "signal" if n < 32 else "user") for n, name in _LAYERS.items()
    ]
    lines = [
        "(version 20211014) (generator pirateboard)",
        "(general (thickness 1.6))",
        '(paper "A4")',
    ]
    lines += [block("layers", *layers), "(setup (pad_to_mask_clearance 0))", '(net 0 "")']
    lines += [node("net", number, quoted(f"/{net}")) for net, number in numbers.items()]
    lines += [_placed(board, part, numbers) for part in board.parts]
    return block("kicad_pcb", *lines, *_drawings(board), *_copper(board, numbers)) + "\n"


def kicad_mod(footprint: Footprint) -> str:
    lines = [
        "(version 20211014) (generator pirateboard)",
        '(layer "F.Cu")',
        *_body(footprint, "REF**", footprint.name, 0, {}),
    ]
    return block(f"footprint {quoted(footprint.name)}", *lines) + "\n"


def _on_sheet(name: str, point: Point, *more: object) -> str:
    return node(name, point[0] + float(ORIGIN_MM), point[1] + float(ORIGIN_MM), *more)


def _layer(name: str) -> str:
    return node("layer", quoted(name))


def _dot(footprint: Footprint) -> Point | None:
    return (
        (footprint.courtyard[0] - 0.4, footprint.pads[0].centre[1])
        if footprint.name in _HANDED
        else None
    )


def _placed(board: Board, part: Part, numbers: dict[str, int]) -> str:
    nets = {pin: node("net", numbers[net], quoted(f"/{net}")) for pin, net in part.nets.items()}
    return block(
        f"footprint {quoted('pirateboard:' + part.kind.footprint.name)}",
        f"{_layer(FRONT)} {_on_sheet('at', part.at, part.turn)}",
        node("path", quoted("/" + board.identity(part.reference))),
        *_body(part.kind.footprint, part.reference, part.value, part.turn, nets),
    )


def _body(
    footprint: Footprint, reference: str, value: str, turn: int, nets: dict[int, str]
) -> Iterator[str]:
    left, top, right, bottom = footprint.courtyard
    yield node("attr", "through_hole" if footprint.pads[0].drill else "smd")
    for role, text, hidden in (("reference", reference, ""), ("value", value, "hide")):
        yield node("fp_text", role, quoted(text), "(at 0 0)", _layer("F.Fab"), hidden, font(0.8))
    yield node(
        "fp_rect",
        node("start", left, top),
        node("end", right, bottom),
        _layer("F.CrtYd"),
        "(width 0.05) (fill none)",
    )
    if dot := _dot(footprint):
        yield node(
            "fp_circle",
            node("center", *dot),
            node("end", dot[0] + 0.15, dot[1]),
            _layer("F.SilkS"),
            "(width 0.3) (fill solid)",
        )
    for pad in footprint.pads:
        place = node("at", *pad.centre, turn), node("size", *pad.size)
        if pad.drill:
            how = [
                "thru_hole",
                "rect" if pad.number == 1 else "oval",
                *place,
                node("drill", pad.drill),
                "(layers *.Cu *.Mask)",
            ]
        else:
            how = ["smd", "rect", *place, '(layers "F.Cu" "F.Paste" "F.Mask")']
        yield node("pad", quoted(pad.number), *how, nets.get(pad.number, ""))


def _drawings(board: Board) -> Iterator[str]:
    edge = _layer("Edge.Cuts"), "(width 0.1) (fill none)"
    yield node(
        "gr_rect", _on_sheet("start", board.bounds[:2]), _on_sheet("end", board.bounds[2:]), *edge
    )
    for x, y in board.holes:
        size = model.MOUNTING_HOLE_MM
        hole = node(
            "pad",
            '""',
            "np_thru_hole circle (at 0 0)",
            node("size", size, size),
            node("drill", size),
            "(layers *.Cu *.Mask)",
        )
        yield node(
            "footprint",
            '"Hole"',
            _layer(FRONT),
            _on_sheet("at", (x, y)),
            "(attr board_only exclude_from_pos_files exclude_from_bom)",
            hole,
        )
    for legend in board.legends:
        side, mirror = ("B.SilkS", "(justify mirror)") if legend.on_back else ("F.SilkS", "")
        yield node(
            "gr_text",
            quoted(legend.text),
            _on_sheet("at", legend.at),
            _layer(side),
            font(legend.size, mirror),
        )


def _copper(board: Board, numbers: dict[str, int]) -> Iterator[str]:
    for track in board.tracks:
        for start, end in pairwise(track.points):
            ends = _on_sheet("start", start), _on_sheet("end", end)
            yield node(
                "segment",
                *ends,
                node("width", track.width),
                _layer(track.layer),
                node("net", numbers[track.net]),
            )
    for net, centre in board.vias:
        sizes = node("size", model.VIA_MM), node("drill", model.VIA_DRILL_MM)
        yield node(
            "via",
            _on_sheet("at", centre),
            *sizes,
            '(layers "F.Cu" "B.Cu")',
            node("net", numbers[net]),
        )
    for net, layer, (left, top, right, bottom) in board.pours:
        corners = [
            _on_sheet("xy", xy)
            for xy in ((left, top), (right, top), (right, bottom), (left, bottom))
        ]
        yield node(
            "zone",
            node("net", numbers[net]),
            node("net_name", quoted(f"/{net}")),
            _layer(layer),
            "(hatch edge 0.5) (connect_pads (clearance 0.3)) (min_thickness 0.25)",
            "(fill yes (thermal_gap 0.3) (thermal_bridge_width 0.5))",
            node("polygon", node("pts", *corners)),
        )


def picture(board: Board) -> str:
    """From the front, with each part's reference; the back's tracks show through."""
    left, top, right, bottom = board.bounds
    shapes = [svg.rectangle((left, top, right - left, bottom - top), "#14532d")]
    for layer, colour in ((BACK, "#2b6cb0"), (FRONT, "#3fa864")):
        for track in board.tracks:
            d = "M" + " ".join(f"{x:g},{y:g}" for x, y in track.points)
            shapes += [svg.path(d, "none", colour, track.width)] * (track.layer == layer)
    shapes += [svg.circle(centre, model.VIA_MM / 2, "#cccccc") for _, centre in board.vias]
    shapes += [svg.circle(centre, model.MOUNTING_HOLE_MM / 2, "#ffffff") for centre in board.holes]
    for part in board.parts:
        x0, y0, x1, y1 = part.kind.footprint.courtyard
        marks = [svg.rectangle((x0, y0, x1 - x0, y1 - y0), "none", "#b7d8c2", 0.06)]
        for _, (x, y), (wide, high), drill in part.kind.footprint.pads:
            marks.append(
                svg.rectangle((x - wide / 2, y - high / 2, wide, high), "#d9b44a", round_=0.3)
            )
            marks += [svg.circle((x, y), drill / 2, "#111111")] * bool(drill)
        if dot := _dot(part.kind.footprint):
            marks.append(svg.circle(dot, 0.3, "#ffffff"))
        shapes.append(svg.at(part.at, *marks, turn=-part.turn))
        x, y = part.place(((x0 + x1) / 2, (y0 + y1) / 2))
        shapes.append(svg.rectangle((x - 1.1, y - 0.6, 2.2, 1.2), "#ffffff", round_=0.3))
        shapes.append(svg.text((x, y), part.reference, 1.0))
    for legend in board.legends:
        words = svg.text(
            (0, 0),
            legend.text,
            1.3 * legend.size,
            "#9ec5ee" if legend.on_back else "#ffffff",
            bold=False,
        )
        shapes.append(svg.at(legend.at, words))
    scale = round(240 / (right - left), 1)
    box = (left * scale, top * scale, (right - left) * scale, (bottom - top) * scale)
    return svg.document(box, svg.at((0, 0), *(f"\n{each}" for each in shapes), scale=scale))
