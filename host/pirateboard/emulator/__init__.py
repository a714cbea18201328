"""Real CircuitPython on an emulated RP2040, in the simulator's hardware. See docs/emulator.md."""
