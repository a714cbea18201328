fit = 0.2;          // added to a pocket's width; raise it if your printer makes holes tight
dish_floor = 1.2;
piece_floor = 1.0;  // under the magnet

// A DRV5055 in TO-92, lying flat. Its Hall element is taken to be at the middle of its body.
sensor = [4.0, 3.15, 1.52];
sensor_z = dish_floor + piece_floor + magnet_thickness / 2 - magnet_above_sensor;

$fn = 64;
