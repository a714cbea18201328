"""The hardware below the firmware. It knows nothing of the rules; see docs/simulator.md."""
