"""Measures the meshes: what a printer gets, and what the simulator assumes of it."""

import itertools
import math

import numpy as np
import pytest
import trimesh

from pirateboard.sim import dimensions as size
from pirateboard_hardware import printed
from referee.names import PIECES
from table import BUILD_FILES

FOLDER = BUILD_FILES / "printed"
PLA_G_PER_MM3, FERRITE_G_PER_MM3 = 1.24e-3, 4.8e-3
LONGEST_BRIDGE_MM = 11
SENSOR_MM = (4.0, 3.15, 1.52)


def mesh(name):
    return trimesh.load(FOLDER / f"{name}.stl")


def flats(solid, upward):
    """The corners of the level faces, by height."""
    corners = solid.triangles[solid.face_normals[:, 2] * (1 if upward else -1) > 0.9999]
    heights = corners[:, 0, 2].round(3)
    return {float(z): corners[heights == z].reshape(-1, 3) for z in sorted(set(heights))}


def radii(points):
    return np.hypot(points[:, 0], points[:, 1])


@pytest.mark.parametrize("name", printed.PARTS)
def test_a_mesh_is_watertight_and_prints_without_supports(name):
    solid = mesh(name)
    assert solid.is_volume and solid.bounds[0, 2] == 0
    down = -solid.face_normals[:, 2]
    assert not ((down > math.sqrt(0.5) + 0.01) & (down < 0.9999) & (solid.area_faces > 1e-4)).any()
    for z, ceiling in flats(solid, upward=False).items():
        # Above the bed, only the roof of a pocket, which has a wall on either side.
        assert z == 0 or (z < 5 and np.ptp(ceiling[:, :2], axis=0).max() <= LONGEST_BRIDGE_MM)


def test_the_magnet_and_the_sensor_lie_where_the_simulator_has_them():
    dish = mesh("dish")
    floor_z, rim_z = flats(dish, upward=True)
    _, (seat_z, seat) = flats(dish, upward=False).items()
    body = seat[np.abs(seat[:, 0]) > SENSOR_MM[0] / 2]  # without the slot for the legs
    play = (np.ptp(body[:, :2], axis=0) - SENSOR_MM[:2]) / 2
    assert np.abs(body[:, :2].max(axis=0) + body[:, :2].min(axis=0)).max() < 0.001
    assert play.min() > 0 and math.hypot(*play) <= size.Tolerances().sensor_position_mm
    sensor_z = seat_z - SENSOR_MM[2] / 2

    floor = radii(flats(dish, upward=True)[floor_z])
    assert (2 * floor.min(), 2 * floor.max()) == pytest.approx(
        (size.LANTERN_BASE_MM, size.DISH_INSIDE_MM), abs=0.01
    )
    assert dish.extents[0] == pytest.approx(size.DISH_OUTSIDE_MM, abs=0.01)
    assert (
        dish.bounds[1, 2] - floor_z == pytest.approx(size.LANTERN_HEIGHT_MM, abs=0.01)
        and rim_z > floor_z + 3
    )

    for name in PIECES:
        pocket = min(mesh(name).split(), key=lambda shell: abs(shell.volume))
        assert pocket.volume < 0, "sealed inside"
        assert np.abs(pocket.bounds.sum(axis=0)[:2]).max() < 0.001
        assert 0 < pocket.extents[0] - size.MAGNET_DIAMETER_MM < 0.4
        assert pocket.extents[2] > size.MAGNET_THICKNESS_MM and pocket.bounds[0, 2] >= 0.8
        magnet_z = floor_z + pocket.bounds[0, 2] + size.MAGNET_THICKNESS_MM / 2
        assert magnet_z - sensor_z == pytest.approx(size.MAGNET_ABOVE_SENSOR_MM, abs=0.01)


def test_five_pieces_fit_a_dish_and_rest_in_the_ring():
    dish = mesh("dish")
    floor = radii(next(iter(flats(dish, upward=True).values())))
    widest = max(radii(mesh(name).vertices).max() for name in PIECES)
    assert (floor.min() + widest, floor.max() - widest) == pytest.approx(
        (size.RING_INNER_MM, size.RING_OUTER_MM), abs=0.01
    )
    assert 2 * (floor.max() - widest) * math.sin(math.pi / 5) > 2 * widest + 0.5


def test_the_pieces_are_heavy_enough_and_differ_in_shape():
    magnet_g = (
        math.pi * (size.MAGNET_DIAMETER_MM / 2) ** 2 * size.MAGNET_THICKNESS_MM * FERRITE_G_PER_MM3
    )
    tops = []
    for piece in map(mesh, PIECES):
        assert piece.volume * PLA_G_PER_MM3 + magnet_g >= 5
        top = list(flats(piece, upward=True).values())[-1]
        tops.append(len(np.unique(top.round(2), axis=0)) + piece.bounds[1, 2])
    assert all(abs(a - b) >= 1 for a, b in itertools.combinations(tops, 2))


def test_a_chest_looks_the_same_after_a_half_turn():
    corners = mesh("chest").vertices.round(2)
    assert {*map(tuple, corners + 0)} == {*map(tuple, corners * (-1, -1, 1) + 0)}


def test_the_meshes_in_the_repository_are_what_the_sources_give(with_tools):
    for name, data in with_tools(printed.meshes, FOLDER).items():
        fresh, kept = (
            trimesh.load(trimesh.util.wrap_as_stream(data), "stl"),
            trimesh.load(FOLDER / name),
        )
        assert (fresh.volume, fresh.area) == pytest.approx((kept.volume, kept.area), rel=1e-6)
        assert fresh.center_mass == pytest.approx(kept.center_mass, abs=1e-4), "run `make hardware`"
