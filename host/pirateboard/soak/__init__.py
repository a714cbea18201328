"""Long seeded runs that judge the firmware against what the players meant. See docs/soak.md."""
