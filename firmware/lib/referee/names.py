"""The words that every module and the serial port share."""

# Seats, clockwise. A colour is its index here, and its button is that index plus one.
COLOURS = ("red", "yellow", "green", "blue")

# A piece is a colour's index, or PIRATE.
PIECES = ("red", "yellow", "green", "blue", "pirate")
PIRATE = 4

# A button is its index here. The first five also stand for the numbers 1 to 5.
BUTTONS = ("1", "2", "3", "4", "pirate", "ok", "undo")
OK = 5
UNDO = 6
