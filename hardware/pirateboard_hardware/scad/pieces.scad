// Four sailors and the pirate. Print them upright and solid: a piece must weigh 5 g.
// Pause before the layer that closes the pocket, and drop the magnet in.
include <sizes.scad>

part = "red";  // [red, yellow, green, blue, pirate]

r = piece_base / 2;
brim = r - 0.2;  // no wider than the base, so that five fit a dish
crown = 3.4;
hat_z = 28;

module body() {
    rotate_extrude() polygon([
        [0, 0], [r, 0], [r, 6], [r - 0.8, 6.8], [r - 2, 17], [r - 3, 19.5], [3.6, 20.6],
        [4.8, 22.2], [5.2, 24], [4.8, 26], [crown + 0.2, hat_z], [0, hat_z],
    ]);
}

// The same shapes as on the board and its buttons, with a radius of 1.
module badge(name) {
    if (name == "red") circle(1);
    if (name == "yellow") rotate(90) circle(1, $fn = 3);
    if (name == "green") rotate(45) circle(1, $fn = 4);
    if (name == "blue") polygon([for (n = [0:9]) (n % 2 ? 0.55 : 1) * [sin(36 * n), cos(36 * n)]]);
}

module hat(name) {
    flare = brim - crown + 0.6;  // steeper than 45 degrees
    if (name == "pirate") {
        hull() {
            cylinder(r = crown, h = 0.1);
            translate([0, 0, flare]) scale([1, 0.4, 1]) cylinder(r = brim, h = 1.5);
            translate([0, 0, flare + 7]) scale([1, 0.4, 1]) cylinder(r = 2.5, h = 0.1);
        }
    } else {
        linear_extrude(flare, scale = brim / crown) scale(crown) badge(name);
        translate([0, 0, flare - 0.01]) linear_extrude(2.5) scale(brim - 0.05) badge(name);
    }
}

module piece(name) {
    difference() {
        body();
        translate([0, 0, piece_floor]) cylinder(d = magnet_diameter + fit, h = magnet_thickness + 0.2);
    }
    translate([0, 0, hat_z - 0.2]) hat(name);
}

piece(part);
