"""Runs once after a hard reset, before USB starts: adds the data port beside the console."""

import board
import digitalio
import neopixel_write
import usb_cdc

# A sign of life on the chain's first LED, half a second before code.py could give one.
chain = digitalio.DigitalInOut(board.GP0)
chain.switch_to_output()
neopixel_write.neopixel_write(chain, b"\x10\x10\x08")
chain.deinit()

usb_cdc.enable(console=True, data=True)
