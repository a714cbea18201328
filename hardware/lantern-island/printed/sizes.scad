// Millimetres. The sensing was simulated with these.
dish_outside = 47;
dish_inside = 45;
lantern_base = 11;
lantern_height = 6;
piece_base = 16;
magnet_diameter = 10;
magnet_thickness = 3;
magnet_above_sensor = 1;
ply = 3;
lantern_hole = 18;

fit = 0.2;          // added to a pocket's width; raise it if your printer makes holes tight
dish_floor = 1.2;
piece_floor = 1.0;  // under the magnet

// A DRV5055 in TO-92, lying flat. Its Hall element is taken to be at the middle of its body.
sensor = [4.0, 3.15, 1.52];
sensor_z = dish_floor + piece_floor + magnet_thickness / 2 - magnet_above_sensor;

$fn = 64;
