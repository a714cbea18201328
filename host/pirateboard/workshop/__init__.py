"""A maker's tools: flashing a board, finding its faults, and recording what it senses."""
