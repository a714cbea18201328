// The dish and its lantern. Print it flat side down, solid, in a filament that lets light through.
include <sizes.scad>

wall_height = 5;
shoulder = 2.2;  // the lantern is upright to here, so that a piece stops at its full radius

module dish() {
    difference() {
        rotate_extrude($fn = 96) polygon([
            [0, 0],
            [dish_outside / 2, 0],
            [dish_outside / 2, dish_floor + wall_height],
            [dish_inside / 2, dish_floor + wall_height],
            [dish_inside / 2, dish_floor],
            [lantern_base / 2, dish_floor],
            [lantern_base / 2, dish_floor + shoulder],
            [0, dish_floor + lantern_height],
        ]);
        // The seat: push the sensor up to its ceiling, with its legs bent down in the slot.
        translate([0, 0, -1]) linear_extrude(1 + sensor_z + sensor[2] / 2) {
            square([sensor[0] + fit, sensor[1] + fit], center = true);
            translate([-1.7, -4.5]) square([3.4, 4.5]);
        }
    }
}

dish();
