"""Raw readings in, pieces per space out.

A level is in hundredths of a piece. A sailor is +100 and the pirate -100, and a space reads the
sum. A count is the whole number of pieces that a level stands for.

Each space has a reference: its reading when it last came to rest. A scan only compares readings
with references, so a quiet scan is cheap and allocates nothing. The slow work (averaging, drift,
anchoring) is done for one space at each scan.
"""

from __future__ import annotations

from .calibration import RAIL_HIGH, RAIL_LOW, median
from .carry import MOST_K, multiplexers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .calibration import Calibration

# A space that stays in its band this long, over three scans or more, is at rest. Three scans
# span 8 ms, which a clock of whole milliseconds may read as 7.
REST_MS = 7
ANCHOR_MS = 250
DRIFT_AFTER_MS = 2000
DRIFT_STEP_MS = 400  # a zero follows its space by up to three ADC steps in this time
_REFIT_MS = 400

# White noise reverses from one scan to the next, and no hand does. A reversal adds 8 to a
# space's unrest, and a scan takes 1 off.
_REVERSAL = 8
_NOISY = 160

# Five pieces on a smaller island may be most of it, so its median is not always an empty space.
_MEDIAN_IS_EMPTY = 11


def plausible(level: int, count: int) -> bool:
    """Whether this many standing pieces could give this level. A crowd's spread is wider."""
    return abs(level - 100 * count) < (58 if count < 3 else 38 + 10 * count)


def _count(level: int, anchor_level: int, anchor_count: int) -> int:
    """Each piece stands a little nearer or further than the mean, and in a crowd that adds up.

    So count by the step from the last sure rest, and by the level alone only if that fails.
    """
    step = level - anchor_level
    count = anchor_count + ((step + 45) // 100 if step > 0 else -((45 - step) // 100))
    over = level - 100 * count
    # The pirate with two sailors counts 1, and can read high like a crowd. A space that reads
    # that far low had a piece lying down, or pushed round the ring, when it was last sure.
    crowded = over > -100 if anchor_count > 2 else anchor_count > 0 and 0 < over < 75
    if count < 5 and (plausible(level, count) or (crowded and abs(step) < 155)):
        return count
    return 4 if 340 <= level < 560 else (level + 50) // 100  # no fifth sailor exists


class Levels:
    def __init__(self, calibration: Calibration, channels: list[int]) -> None:
        size = len(channels)
        self.level = [0] * size
        self.counts: dict[int, int] = {}  # only the spaces whose count is not 0
        self.changed_ms = [0] * size  # when each count last changed
        self.moved_ms = [0] * size  # when each reading last left its band
        self.moving: list[int] = []
        self.broken: list[int] = []  # at a rail, or noisy
        self.ignored: dict[int, int] = {}  # by space: those that have no say in the shift
        self.held: list[int] | None = None  # the spaces with a piece, if all others are empty
        self.setting_up = True  # there is no game yet to say where pieces belong
        self.shift = 0  # ADC steps common to all channels: supply, ground and warmth
        self.changes = 0  # goes up whenever `counts` or `broken` changes
        self.ready = False  # every space has been read
        self._unit = calibration.unit
        self._zeros = list(calibration.zeros)
        self._gains = [gain or calibration.unit for gain in calibration.gains]
        self._band = min(max(14, 5 * calibration.noise), calibration.unit // 3)
        self._muxes = multiplexers(channels, calibration.carry)
        self._mixing = [mux for mux in self._muxes if mux.k]
        for mux in self._mixing:
            mux.unmix(calibration.zeros, self._zeros)
            for space in mux.spaces:
                self._gains[space] = round(self._gains[space] * (1 + mux.k))
        self._unmixed = [0] * size
        self._refs = list(self._zeros)
        self._anchors = [0] * size  # each reference less its zero, soon after it came to rest
        self._sums = [0] * size
        self._samples = [0] * size
        self._sure_levels = [0] * size  # at the last rest with which the game agreed
        self._sure_counts = [0] * size
        self._unrest = [0] * size
        self._jumps = [0] * size
        self._drift_due_ms = [0] * size
        self._strayed: list[int] = []
        self._tended = -1
        self._shift_error = 0
        self._began_ms = self._fitted = 0
        self._total: int | None = None  # of the counts, when the game last agreed with them
        self._odd_ms = 0  # since when carry-over has been suspected; 0 if it is not

    def update(self, raw: list[int], now: int) -> None:
        mixed = raw
        if self._mixing:
            raw = self._unmixed
            raw[:] = mixed
            for mux in self._mixing:
                mux.unmix(mixed, raw)
        if self._tended < 0:
            self._begin(raw, now)
        refs, strayed = self._refs, self._strayed
        low, high = self.shift - self._band, self.shift + self._band
        for space in range(len(refs)):
            if not low <= raw[space] - refs[space] <= high:
                strayed.append(space)
        if strayed or self.moving:
            if len(strayed) > 2 and 4 * len(strayed) > len(refs):
                self._follow_shift(raw)
            changes = self.changes
            self._watch(raw, now)
            if self.changes != changes:
                return  # the lights are waiting
        self._tend(raw, now)
        if self._odd_ms and now - self._odd_ms >= _REFIT_MS and not self.busy():
            self._refit(mixed, now)

    def busy(self) -> bool:
        """Whether a trusted space is between rests."""
        return bool(self.moving) and any(space not in self.ignored for space in self.moving)

    def recount(self, space: int, count: int, now: int) -> None:
        """Takes the present level of a space to mean `count`, on the game's word."""
        self._sure_levels[space], self._sure_counts[space] = self.level[space], count
        self._publish(space, now)

    def rezero(self, space: int) -> None:
        """Takes the present reading of a space to mean that it is empty."""
        self._zeros[space] = self._refs[space]
        self._anchors[space] = self._sure_levels[space] = self._sure_counts[space] = 0

    def _begin(self, raw: list[int], now: int) -> None:
        offsets = [raw[s] - zero for s, zero in enumerate(self._zeros) if _in_range(raw[s])]
        if len(offsets) < _MEDIAN_IS_EMPTY:
            offsets = [offset for offset in offsets if 2 * abs(offset) < self._unit]
        # A dead multiplexer can be most of the island, but its readings do not agree.
        offsets.sort()
        first = most = 0
        for last, offset in enumerate(offsets):
            while offset - offsets[first] > 2 * self._band:
                first += 1
            if last - first >= most:
                most, self.shift = last - first, offsets[(first + last + 1) // 2]
        self._began_ms, self._odd_ms = now, now + 1
        for space in range(len(raw)):
            self._stir(space, raw[space] - self.shift, now)

    def _follow_shift(self, raw: list[int]) -> None:
        """Many spaces jumped at once. If most agree, it was the supply or the ground."""
        refs = self._refs
        jumps = [raw[s] - refs[s] for s in range(len(refs)) if s not in self.ignored]
        shift = median(jumps)
        agreeing = [jump for jump in jumps if abs(jump - shift) <= self._band]
        if len(agreeing) > 2 and 2 * len(agreeing) > len(jumps):
            self.shift = shift
            self._strayed.clear()
            for space in range(len(refs)):
                if abs(raw[space] - refs[space] - shift) > self._band:
                    self._strayed.append(space)

    def _stir(self, space: int, value: int, now: int) -> None:
        self._refs[space] = self._sums[space] = value
        self._samples[space] = 1
        self.moved_ms[space] = now
        if space not in self.moving:
            self.moving.append(space)

    def _watch(self, raw: list[int], now: int) -> None:
        strayed, unrest, moving = self._strayed, self._unrest, self.moving
        for space in strayed:
            value = raw[space] - self.shift
            jump = value - self._refs[space]
            if self._samples[space] == 1 and jump * self._jumps[space] < 0:
                unrest[space] = min(unrest[space] + _REVERSAL, 2 * _NOISY)
                if unrest[space] > _NOISY:
                    self._mark(space, True)
            self._jumps[space] = jump
            self._stir(space, value, now)
        for at in range(len(moving) - 1, -1, -1):
            space = moving[at]
            if unrest[space]:
                unrest[space] -= 1
            if space in strayed:
                continue
            self._sums[space] += raw[space] - self.shift
            self._samples[space] += 1
            if self._samples[space] > 2 and now - self.moved_ms[space] >= REST_MS:
                self._refs[space] = self._sums[space] // self._samples[space]
                moving.pop(at)
                if not _in_range(raw[space]):
                    self._mark(space, True)
                self._publish(space, now)
        strayed.clear()
        if not self.ready and (not moving or now - self._began_ms > 6 * REST_MS):
            self.ready = True
            self.changes += 1

    def _tend(self, raw: list[int], now: int) -> None:
        space = self._tended = (self._tended + 1) % len(raw)
        rested_ms = now - self.moved_ms[space]
        if rested_ms < ANCHOR_MS:
            return
        value = raw[space] - self.shift
        self._refs[space] += (value - self._refs[space] + 2) >> 2
        self._unrest[space] >>= 1
        if self.broken and not self._unrest[space] and _in_range(raw[space]):
            self._mark(space, False)
        count = self._publish(space, now)
        # Not while a piece is away: it may be hovering here.
        if (self.held is not None or self.setting_up) and -2 < count < 5:
            self._sure_levels[space], self._sure_counts[space] = self.level[space], count
        steps = self._refs[space] - self._zeros[space]
        if count or self.held is None or space in self.held or space in self.ignored:
            # A hand never moves a piece this slowly, so what creeps under one is drift too.
            if rested_ms <= DRIFT_AFTER_MS:
                self._anchors[space] = steps
            error = steps - self._anchors[space]
        else:
            error, self._anchors[space] = steps, 0
            self._shift_error += max(-8, min(8, value - self._zeros[space]))
            if abs(self._shift_error) > 32:
                self.shift += 1 if self._shift_error > 0 else -1
                self._shift_error = 0
        if not (-8 < steps < 8 or self._odd_ms or space in self.ignored):
            fresh = self.held is None and rested_ms <= DRIFT_AFTER_MS
            self._odd_ms = now if fresh or not count else 0
        if not -3 < error < 3 and rested_ms > DRIFT_AFTER_MS and now >= self._drift_due_ms[space]:
            self._drift_due_ms[space] = now + DRIFT_STEP_MS
            self._zeros[space] += min(abs(error) // 3, 3) * (1 if error > 0 else -1)

    def _refit(self, mixed: list[int], now: int) -> None:
        """Looks for a change of carry-over, on one multiplexer at each scan."""
        mux = self._muxes.pop(0)
        self._muxes.append(mux)
        self._fitted = (self._fitted + 1) % len(self._muxes)
        if not self._fitted:
            self._odd_ms = 0
        zeros, unmixed = self._zeros, self._unmixed
        sound = [space for space in mux.spaces if space not in self.broken]
        after_gaps = [space for space in sound if space in mux.gaps]
        mux.unmix(mixed, unmixed)
        change = mux.fit(mixed, {s: unmixed[s] - self.shift - zeros[s] for s in sound})
        for space in after_gaps:
            if not change and self._from_nowhere(space, 0 < mux.k < 0.15):
                change = (zeros[space] - self._refs[space]) / max(mixed[space], RAIL_LOW)
        if not change:
            return
        mux.k = max(0, min(mux.k + change, MOST_K))
        # After a gap, 1% is 20 steps. So k is trimmed until such a space reads as it last did
        # or, if that is unknown or far off, whole pieces.
        for space in after_gaps[:1] * 3:
            mux.unmix(mixed, unmixed)
            gain = abs(self._gains[space])
            over = unmixed[space] - self.shift - zeros[space]
            over -= self._sure_counts[space] * self._gains[space]
            if 2 * abs(over) > 3 * gain or (self._total is None and not self.setting_up):
                over = (over + gain // 2) % gain - gain // 2
            mux.k = max(0, mux.k - over / max(mixed[space], RAIL_LOW))
        if mux.k < 0.015:
            mux.k = 0
        self._mixing = [each for each in self._muxes if each.k]
        mux.unmix(mixed, unmixed)
        for space in sound:
            self._sure_levels[space] = self._sure_counts[space] = 0
            self._stir(space, unmixed[space] - self.shift, now)

    def _from_nowhere(self, space: int, either_sign: bool) -> bool:
        """Whether a space shows a second pirate, though every piece is seen elsewhere."""
        count = self.counts.get(space, 0)
        others = [self.counts[other] for other in self.counts if other != space]
        if self.held is not None or not others or min(others) >= 0:
            return False
        if self._total is None:
            return -3 < count < 0
        return sum(others) == self._total and (-3 < count < 0 or (either_sign and count > 0))

    def _publish(self, space: int, now: int) -> int:
        steps = self._refs[space] - self._zeros[space]
        level, shown = steps * 100 // self._gains[space], self.counts.get(space, 0)
        count = _count(level, self._sure_levels[space], self._sure_counts[space])
        # A mere nudge does not undo an arrival or a departure that the level still bears out.
        nudged = count != shown and abs(level - self.level[space]) < 30
        if nudged and shown < 2 and abs(level - 100 * shown) < 50:
            count = shown
        self.level[space] = level
        if space in self.broken:
            count = 0
        if count != shown:
            if self.held is not None:
                self.held, self._total = None, sum(self.counts.values())
            if count:
                self.counts[space] = count
            else:
                del self.counts[space]
            self.changed_ms[space] = now
            self.changes += 1
        return count

    def _mark(self, space: int, broken: bool) -> None:
        if broken != (space in self.broken):
            if broken:
                self.broken.append(space)
            else:
                self.broken.remove(space)
            self.changes += 1


def _in_range(reading: int) -> bool:
    return RAIL_LOW < reading < RAIL_HIGH
