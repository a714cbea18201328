"""What the LEDs should show, and how that becomes frames within the current budget."""

from __future__ import annotations

from binascii import hexlify

from .wiring import ABOARD_LEDS, CHEST_LEDS, DIE_LEDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from neopixel import NeoPixel

    from .island import Island

PIECE_COLOURS = (0xFF0000, 0xC8A000, 0x00FF00, 0x0028FF, 0xA000FF)  # by piece; the pirate last
WHITE = 0xB4B4A0
WARNING = 0xFF3C00
TEST_MODE = 0x003C3C

# A rhythm is a cycle of levels, in 16ths, each held for FRAME_MS. Each starts at its brightest
# and never goes dark, and none has more than three peaks in any second.
FRAME_MS = 40
STEADY = b"\x10"
PULSE = bytes((16, 16, 16, 15, 15, 14, 13, 12, 11, 10, 9, 9, 9, 10, 11, 12, 13, 14, 15, 15, 16))
BREATH = bytes([16 - abs(step) // 3 for step in list(range(30)) + list(range(30, 0, -1))])
HEARTBEAT = bytes([16] * 4 + [9] * 5 + [16] * 4 + [12, 10] + [9] * 22)
BLINK = bytes([16] * 7 + [3] * 6)
SLOW_BLINK = bytes([16] * 8 + [2] * 42)
TAKE_TURNS_MS = 720  # how long a light that has several colours shows each

_REFRESH_MS = 500  # resending an unchanged frame heals one that was corrupted on the wire
_FULL_CHANNEL_UA = 17700  # a third of the 53 mA that a white WS2812B may draw


def dim(colour: int) -> int:
    return colour >> 2 & 0x3F3F3F


class Picture:
    """Lights by their index in wiring.led_names. The last word on a light wins."""

    def __init__(self, island: Island) -> None:
        self.gems = len(island.ids)  # where each group of lights begins
        self.die = self.gems + 4 * len(island.hideouts)
        self.chests = self.die + DIE_LEDS
        self.aboard = self.chests + 4 * CHEST_LEDS
        self.size = self.aboard + 4 * ABOARD_LEDS
        self.still: dict[int, int] = {}
        self.moving: dict[int, tuple[bytes, list[int]]] = {}
        self.until_ms = 0  # when it must be drawn again even if nothing happens; 0 for never

    def clear(self) -> None:
        self.still.clear()
        self.moving.clear()
        self.until_ms = 0

    def set(self, light: int, colour: int) -> None:
        self.still[light] = colour
        if light in self.moving:
            del self.moving[light]

    def animate(self, light: int, rhythm: bytes, colours: list[int]) -> None:
        self.moving[light] = (rhythm, colours)
        if light in self.still:
            del self.still[light]

    def expire(self, at_ms: int) -> None:
        self.until_ms = min(self.until_ms, at_ms) if self.until_ms else at_ms

    def chest(self, colour: int, number: int) -> int:
        return self.chests + CHEST_LEDS * colour + (number - 1) % CHEST_LEDS


def _load(colour: int) -> int:
    return (colour >> 16) + (colour >> 8 & 255) + (colour & 255)


class Chain:
    """Sends pictures down the LED chain."""

    def __init__(self, pixels: NeoPixel, slots: list[int]) -> None:
        self._pixels = pixels
        self._slots = slots
        self._still: dict[int, int] = {}
        self._moving: dict[int, tuple[bytes, list[int]]] = {}
        self._brightness = -1
        self._began_ms = self.drawn_ms = self._shown_ms = 0

    def take(self, picture: Picture, percent: int, budget_ma: int, now: int) -> None:
        """Shows a new picture at once, unless it is the one already showing."""
        load = sum([_load(colour) for colour in picture.still.values()])
        for _, colours in picture.moving.values():
            load += max([_load(colour) for colour in colours])
        # The budget is set by each light's peak, so brightness holds still while lights pulse.
        allowed = budget_ma * 255 * 256 // (_FULL_CHANNEL_UA // 100) * 10 // max(load, 1)
        brightness = min(percent * 256 // 100, allowed)
        same_moving = picture.moving == self._moving
        if same_moving and brightness == self._brightness and picture.still == self._still:
            return
        # A hand over the board can change the picture many times a second. Restarting the
        # rhythms each time would make them flicker.
        if not same_moving and now - self._began_ms > TAKE_TURNS_MS:
            self._began_ms = now
        self._still, self._moving = dict(picture.still), dict(picture.moving)
        pixels, slots = self._pixels, self._slots
        pixels.fill(0)
        if brightness != self._brightness:
            self._brightness = brightness
            pixels.brightness = brightness / 256
        for light, colour in self._still.items():
            pixels[slots[light]] = colour
        self._draw(now)

    def refresh(self, now: int) -> None:
        if self._moving and now - self.drawn_ms >= FRAME_MS:
            self._draw(now)
        elif now - self._shown_ms >= _REFRESH_MS:
            self._show(now)

    def sent(self) -> str:
        """The last frame as RRGGBB for each LED, in chain order."""
        pixels, brightness = self._pixels, self._brightness
        frame = bytearray(3 * len(pixels))
        for light in list(self._still) + list(self._moving):
            slot = self._slots[light]
            for channel, value in enumerate(pixels[slot]):
                frame[3 * slot + channel] = value * brightness >> 8
        return hexlify(frame).decode()

    def _draw(self, now: int) -> None:
        pixels, slots, moving = self._pixels, self._slots, self._moving
        age_ms = now - self._began_ms
        frame, turn = age_ms // FRAME_MS, age_ms // TAKE_TURNS_MS
        for light in moving:
            rhythm, colours = moving[light]
            level, colour = rhythm[frame % len(rhythm)], colours[turn % len(colours)]
            red_blue = (colour & 0xFF00FF) * level >> 4 & 0xFF00FF
            pixels[slots[light]] = red_blue | (colour & 0xFF00) * level >> 4 & 0xFF00
        self.drawn_ms = now
        self._show(now)

    def _show(self, now: int) -> None:
        self._shown_ms = now
        self._pixels.show()
