"""Runs once after a hard reset, before USB starts: adds the data port beside the console."""

import usb_cdc

usb_cdc.enable(console=True, data=True)
