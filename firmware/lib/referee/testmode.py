"""Test mode: a host plays the pieces and buttons, on a scratch game and calibration."""

from __future__ import annotations

import json

from .calibration import NOMINAL_UNIT, Calibration
from .game import check
from .journal import Journal
from .names import BUTTONS, COLOURS, PIRATE
from .picture import TEST_MODE
from .rules import PIRATE_FACE
from .text import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .app import App
    from .game import Game
    from .island import Island
    from .picture import Picture
    from .rules import Position

_ZERO_SCANS = 16
_MOST_ROLLS = 500


def _number(word: str, least: int, most: int, what: str) -> int:
    digits = word[1:] if word.startswith("-") else word
    if not digits.isdigit() or len(digits) > 8 or not least <= int(word) <= most:
        raise ValueError(f"{what} must be a whole number from {least} to {most}")
    return int(word)


def _index(names: list[str] | tuple[str, ...], name: object, what: str) -> int:
    if not isinstance(name, str) or name not in names:
        raise ValueError(f"no such {what}: {show(name)}")
    return names.index(name)


class TestMode:
    def __init__(self, app: App) -> None:
        self.added: dict[int, int] = {}  # ADC steps, by space
        self._app = app
        self._lit: dict[int, int] | None = None
        app.save()
        journal = Journal(None, app.island)
        journal.blocks = dict(app.table.journal.blocks)
        app.close_table()
        app.open_table(journal)

    def end(self, keep: bool) -> None:
        app = self._app
        game, rolls = self._final_game() if keep else None, app.table.rolls
        app.test = None
        app.close_table()
        journal = app.read_journal()
        if keep:
            journal.keep_game(game)
        app.open_table(journal)
        if keep:
            app.table.rolls = rolls

    def _final_game(self) -> Game | None:
        play = self._app.table.play
        if play and play.revisable():
            play.game.undo()
        return play.game if play else None

    def scanned(self, raw: list[int], now: int) -> None:
        for space in self.added:
            raw[space] = max(0, min(4095, raw[space] + self.added[space]))

    def mark(self, picture: Picture) -> None:
        """Lights the two pips that no face uses, or only what `light` asked for."""
        if self._lit is None:
            picture.set(picture.die + 2, TEST_MODE)
            picture.set(picture.die + 4, TEST_MODE)
        else:
            picture.clear()
            picture.still.update(self._lit)

    def answer(self, verb: str, rest: str) -> dict[str, object]:
        app, words = self._app, rest.split()
        table = app.table
        if verb == "add":
            added = {}
            for word in words:
                name, _, steps = word.rpartition("=")
                added[_index(app.island.ids, name, "space")] = _number(steps, -4095, 4095, "steps")
            self.added.update(added)
            self.added = {space: steps for space, steps in self.added.items() if steps}
            app.wake()
        elif verb in ("down", "up"):
            table.buttons.edge(_index(BUTTONS, rest, "button"), verb == "down", table.news.now)
        elif verb == "rolls":
            faces = [PIRATE_FACE if w == "pirate" else _number(w, 1, 4, "a face") for w in words]
            table.rolls = (table.rolls + faces)[:_MOST_ROLLS] if faces else []
        elif verb == "position":
            if table.calibrator:
                raise ValueError("calibrate first, or send `assume`")
            table.begin(self._position(rest))
        elif verb == "secrets":
            chests = table.play.position.chests if table.play else bytearray(8)
            return {"chests": {COLOURS[c]: list(chests[2 * c : 2 * c + 2]) for c in range(4)}}
        elif verb == "calibrate":
            table.begin(None)
            table.calibrate()
        elif verb == "assume":
            self._assume(_number(rest, 40, 400, "the unit") if rest else NOMINAL_UNIT)
        else:
            self._light(words)
        table.touch()
        return {}

    def _assume(self, unit: int) -> None:
        """Takes the present readings as zeros, and every gain as `unit`."""
        app = self._app
        raw, sums = [0] * len(app.island.ids), [0] * len(app.island.ids)
        for _ in range(_ZERO_SCANS):
            app.parts.scan(raw)
            sums = [total + reading for total, reading in zip(sums, raw)]
        zeros = [total // _ZERO_SCANS for total in sums]
        app.table.keep_calibration(Calibration(zeros, [unit] * len(raw), unit))

    def _light(self, words: list[str]) -> None:
        """`light PLACE=RRGGBB ...` by place in the chain; `light off` gives the LEDs back."""
        slots, lit = self._app.wiring.slots, {}
        for word in [] if words == ["off"] else words:
            place, _, colour = word.partition("=")
            slot = _number(place, 0, max(slots), "a place in the chain")
            if len(colour) != 6 or [digit for digit in colour.lower() if digit not in _HEX]:
                raise ValueError("use: light PLACE=RRGGBB ..., or light off")
            if slot in slots:
                lit[slots.index(slot)] = int(colour, 16)
        self._lit = None if words == ["off"] else lit

    def _position(self, text: str) -> Position:
        try:
            given = json.loads(text)
            colours = [_index(COLOURS, name, "colour") for name in given["players"]]
            if len(set(colours)) != len(colours) or len(colours) < 2:
                raise ValueError("a game needs 2 to 4 different colours")
            position = self._app.table.new_position(colours)
            _arrange(position, self._app.island, given)
        except (TypeError, KeyError, IndexError, AttributeError, OverflowError, RuntimeError):
            raise ValueError('a position is like `state`: {"players": [...], "pirate": "lair"}')
        check(position)
        return position


_HEX = "0123456789abcdef"


def _arrange(position: Position, island: Island, given: dict[str, Any]) -> None:
    playing = [name if c in position.players() else "" for c, name in enumerate(COLOURS)]
    hideouts = [island.ids[space] for space in island.hideouts]
    if given.get("turn"):
        position.turn = _index(playing, given["turn"], "player")
    for name in given.get("board_seats", []):
        position.board_seats |= 1 << _index(playing, name or None, "player")
    if given.get("pirate"):
        position.places[PIRATE] = _index(island.ids, given["pirate"], "space")
    for name, space in given.get("sailors", {}).items():
        position.places[_index(playing, name or None, "player")] = _index(
            island.ids, space, "space"
        )
    for name, gems in given.get("gems", {}).items():
        colour = _index(playing, name or None, "player")
        chest = gems.get("chest", 0)
        counts = (chest if isinstance(chest, list) else [chest, 0]) + [gems.get("aboard", 0)]
        first, second, aboard = [
            _number(str(n), 0, len(hideouts), "a count of gems") for n in counts
        ]
        position.chests[2 * colour], position.chests[2 * colour + 1] = first, second
        position.aboard[colour] = aboard
        position.hidden[colour] = 0
        for hideout in gems.get("hideouts", hideouts[first + second + aboard :]):
            position.hidden[colour] |= 1 << _index(hideouts, hideout, "hideout")
