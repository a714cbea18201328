"""Children playing a game with messy hands, and keeping their own account of it."""

import random
from collections import Counter
from dataclasses import dataclass, field

from pirateboard.players import steps_between
from pirateboard.sim.dimensions import Tolerances
from pirateboard.sim.hands import Hands
from pirateboard.soak import intent
from pirateboard.soak.rigs import Rig, State
from referee import rules
from referee.game import Game
from referee.names import BUTTONS, PIECES, PIRATE
from referee.rules import ANSWER, KEYED, Position

# The share of moves with each habit. Several may meet in one move.
HABITS = {
    "counting taps": 0.35,
    "slide": 0.12,
    "low flight": 0.3,
    "bounce": 0.3,
    "hovering": 0.12,
    "balanced on a lantern": 0.03,
    "change of mind": 0.1,
    "wiggled piece": 0.05,
    "nudged neighbour": 0.1,
    "knocked-over piece": 0.04,
    "bumped table": 0.04,
    "wrong sailor": 0.04,
    "two pieces in the air": 0.05,
    "moving before the roll": 0.2,
    "mashed buttons": 0.08,
    "undo": 0.02,
}
REPEAT_GUARD_MS = 650
_HIDDEN = "left out: taps or an early move that a sensor stuck under a piece hides"


class Diverged(Exception):
    """The board's game is not the one that the players meant."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind = kind


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)

    def fail(self, kind: str, detail: str) -> None:
        self.counts[kind] += 1
        self.failures.append(f"{kind}: {detail}")


class Children:
    def __init__(self, rig: Rig, tolerances: Tolerances, seed: int, tally: Tally) -> None:
        self.rig = rig
        self.tally = tally
        self.chance = random.Random(f"children {seed}")
        self.hands = Hands(rig.island, tolerances, self.chance)
        self.game = Game(Position(rig.island, [0, 1]))
        self.revisions: list[intent.Places] = []  # boards that the last move could still become
        self.habits: list[str] = []  # of this turn, for the report of a failure
        # Spaces whose sensor stuck under a piece, and which have not been empty since. An early
        # move from one reads as a new fault, and a move to one by taps as a piece in a hand.
        self.hidden: set[int] = set()
        self.blind: set[int] = set()  # spaces whose sensor is truly broken
        self.ids = rig.island.ids
        self._steps = steps_between(rig.island)
        self._last_button = ""

    @property
    def position(self) -> Position:
        return self.game.position

    def act(self) -> list[State]:
        """Does what the hands have planned, and gives what the board announced."""
        self.rig.play(self.hands.take_script())
        return self.rig.take_events()

    def look(self) -> State:
        """Acts, counts any complaint as a false alarm, and gives the board's state."""
        for event in self.act():
            if event["event"] == "complaint":
                self.tally.fail("false alarms", f"{event['spaces']} in {self.story()}")
        return self.rig.state()

    def story(self) -> str:
        return f"move {self.tally.counts['moves']} ({', '.join(self.habits)})"

    def calibrate(self) -> None:
        hands, holding, puzzled = self.hands, "red", 0
        hands.wait(1000)
        self.press("ok")
        for _ in range(40 * len(self.ids)):
            self.hands.wait(80)
            self.act()
            asked = self.rig.state().get("calibration")
            if not asked:
                return
            puzzled = puzzled + 1 if asked["problem"] else 0
            if puzzled > 10:
                raise Diverged("not calibrated", asked["problem"])
            if asked["step"] == "lift" and hands.space_of(holding):
                hands.put_away(holding)
            elif asked["step"] in ("walk", "piece"):
                holding = asked["piece"] or "red"
                if hands.space_of(holding) != asked["space"]:
                    hands.carry(holding, asked["space"], bounce=self.chance.random() < 0.3)
        raise Diverged("not calibrated", f"stuck at {asked}")

    def set_up(self, position: Position) -> None:
        self.game, self.revisions = Game(position), []
        self.put_right()
        for colour in position.players():
            self.press(BUTTONS[colour])
        self.press("ok")
        self.act()
        if self.rig.state()["phase"] != "roll":
            raise Diverged("not started", str(self.rig.state()["misplaced"]))

    def put_right(self) -> None:
        for piece, space in enumerate(self.position.places):
            if space != rules.NONE and self.hands.space_of(PIECES[piece]) != self.ids[space]:
                self.hands.carry(PIECES[piece], self.ids[space])
        self.hands.wait(300)

    def press(self, button: str, ms: float | None = None) -> None:
        if button == self._last_button:
            self.hands.wait(REPEAT_GUARD_MS)
        self._last_button = button
        self.hands.press(button, ms)

    def take_turn(self) -> None:
        """A roll, its move and its questions. Raises Diverged."""
        self.habits = [habit for habit, share in HABITS.items() if self.chance.random() < share]
        early = "moving before the roll" in self.habits and self.moves_early()
        if not early or not self._move_early():
            self.roll()
            if self.position.phase == rules.MOVE:
                self.move()
        self.answer_questions()

    def moves_early(self) -> bool:
        return True

    def roll(self) -> None:
        if self.chance.random() < 0.5:
            self.commit(KEYED + self.chance.choice(rules.FACES))
            return
        self._press_meant("ok")
        faces = [event["die"] for event in self.act() if event["event"] == "roll"]
        if len(faces) != 1:
            raise Diverged("missed", f"ok gave {len(faces)} rolls in {self.story()}")
        self.game.play(rules.THROWN + (rules.PIRATE_FACE if faces[0] == "pirate" else faces[0]))
        self.revisions = []
        self.check()

    def commit(self, action: int) -> None:
        """A keyed roll or an answer."""
        self._press_meant(BUTTONS[(action & 7) - 1] if action & 7 else "ok")
        self.game.play(action)
        self.revisions = []
        self.check()

    def move(self) -> None:
        position = self.position
        piece, end = position.mover(), self._choose_end()
        before, ends = bytes(position.places), position.ends()
        self._meddle(piece, ends)
        stops = self._stops(piece, end, ends)
        if end in self.hidden and len(stops) > 1:
            self.tally.counts[_HIDDEN] += 1
            stops = [end]
        self._travel(piece, stops, self.chance.choice(self._others(piece)))
        self._land(piece, end, ends, before)
        if "undo" in self.habits:
            self.habits.remove("undo")
            self.press("undo")
            self.game.undo()
            self.put_right()
            self.act()  # the board rightly complains until the piece is back
            self.check()
            self.move()

    def answer_questions(self) -> None:
        while answers := self.position.answers():
            self.hands.wait(self.chance.uniform(0, 600))
            stowing = self.position.phase == rules.STOW
            self.commit(ANSWER + self.chance.choice(answers[:2] if stowing else answers))

    def check(self, unmoved: intent.Places | None = None) -> None:
        state = self.look()
        if wrong := intent.differences(state, self.position):
            missed = unmoved is not None and state["phase"] == "move"
            raise Diverged("missed" if missed else "wrong", f"{wrong} in {self.story()}")

    def _land(self, piece: int, end: int, ends: list[int], before: intent.Places) -> None:
        self.game.play(end)
        self.tally.counts["moves"] += 1
        self.revisions = [before] + [intent.moved(before, piece, other) for other in ends]
        self.hands.wait(self.chance.choice((100, 100, 250, 600, 1400)))
        self.check(before)

    def _press_meant(self, button: str) -> None:
        self.press(button)
        if "mashed buttons" in self.habits:
            for _ in range(self.chance.randint(1, 4)):
                self.hands.wait(self.chance.uniform(10, 250))
                self.hands.press(button, self.chance.uniform(20, 120))
        self.hands.wait(60)

    def _move_early(self) -> bool:
        """Rolls a real die and moves, and only then presses its face."""
        action = KEYED + self.chance.choice(rules.FACES)
        self.game.play(action)
        position = self.position
        if position.phase == rules.MOVE:
            piece, end, ends = position.mover(), self._choose_end(), position.ends()
            before = bytes(position.places)
            stops, other = self._stops(piece, end, ends), self.chance.choice(self._others(piece))
            boards = [intent.moved(before, piece, end)]
            if other != PIRATE and {"knocked-over piece", "two pieces in the air"} & {*self.habits}:
                # With two sailors off their spaces, a count cannot say which has landed.
                off = intent.moved(before, other, before[piece])
                boards += [intent.moved(off, piece, stop) for stop in stops if piece != PIRATE]
            if before[piece] in self.hidden:
                self.tally.counts[_HIDDEN] += 1
            elif not any(self._reads_as_a_revision(board) for board in boards):
                self._travel(piece, stops, other)
                self.hands.wait(self.chance.choice((100, 400, 1500)))
                self._press_meant(BUTTONS[action - KEYED - 1])
                # A tap that read as a revision leaves open where this move began.
                tapped = [intent.moved(before, piece, stop) for stop in stops]
                starts = [board for board in tapped if board in self.revisions]
                self._land(piece, end, ends, before)
                for board in starts if piece == PIRATE else []:
                    self.revisions += intent.boards_after(position, board, PIRATE)
                return True
            else:
                self.tally.counts["left out: an early move that reads as a revision"] += 1
        self.game.undo()
        self.habits.remove("moving before the roll")
        return False

    def _reads_as_a_revision(self, board: intent.Places) -> bool:
        return intent.looks_like(board, self.revisions, blind=self.blind)

    def _choose_end(self) -> int:
        position, island = self.position, self.rig.island
        colour, ends = position.turn, position.ends()
        if position.mover() == PIRATE:
            goals = [position.places[other] for other in position.players() if other != colour]
        else:
            goals = [island.hideouts[number - 1] for number in position.hideouts(colour, True)]
            goals = goals if goals and position.carried(colour) < 3 else [island.bay]
        if self.chance.random() < 0.15:
            return self.chance.choice(ends)
        return min(ends, key=lambda end: min(self._apart(end, goal) for goal in goals))

    def _apart(self, first: int, second: int) -> int:
        return self._steps[self.ids[first]][self.ids[second]]

    def _others(self, piece: int) -> list[int]:
        return [other for other in [*self.position.players(), PIRATE] if other != piece]

    def _meddle(self, piece: int, ends: list[int]) -> None:
        """What may happen between the roll and the move."""
        hands, chance, places = self.hands, self.chance, self.position.places
        hands.wait(chance.uniform(50, 400))
        if "mashed buttons" in self.habits:
            thrown = self.game.last_action() > rules.THROWN
            for _ in range(chance.randint(1, 5)):
                hands.press(chance.choice(BUTTONS[:6]) if thrown else "ok", chance.uniform(20, 150))
        sailors = [other for other in self._others(piece) if other != PIRATE]
        if "wrong sailor" in self.habits and piece != PIRATE:
            other = chance.choice(sailors)
            if places[other] == places[piece]:
                self.tally.counts["left out: the wrong sailor leaves a shared space"] += 1
                return
            self.look()
            hands.carry(PIECES[other], self.ids[chance.choice(ends)])
            hands.wait(chance.uniform(200, 2000))
            self.put_right()
            self.act()  # a complaint about that is no false alarm
            self.check()

    def _stops(self, piece: int, end: int, ends: list[int]) -> list[int]:
        """Each space that the piece will rest on."""
        start = self.position.places[piece]
        if "change of mind" in self.habits:
            back = [start] if self.chance.random() < 0.4 else []
            return [self.chance.choice(ends), *back, end]
        if "counting taps" in self.habits or "slide" in self.habits:
            return self._route(piece, start, end, ends)
        return [end]

    def _travel(self, piece: int, stops: list[int], other: int) -> None:
        """Moves the piece, while `other` suffers whatever else the habits bring."""
        hands, chance, habits, name = self.hands, self.chance, self.habits, PIECES[piece]
        places = self.position.places
        start, end = places[piece], stops[-1]
        if "wiggled piece" in habits:
            hands.wiggle(PIECES[chance.choice((piece, other))], chance.uniform(200, 2000))
        if "knocked-over piece" in habits:
            hands.knock_over(PIECES[other])
            hands.wait(chance.uniform(0, 1500))
        in_the_air = "two pieces in the air" in habits and "knocked-over piece" not in habits
        if in_the_air:
            hands.lift(PIECES[other], chance.uniform(30, 80))
        for space in stops[:-1]:
            self._step(name, space)
            hands.wait(chance.choice((0, 50, 150, 300, 500, chance.uniform(0, 3000))))
        if "hovering" in habits:
            over = chance.choice([*self.position.ends(), start, chance.randrange(len(self.ids))])
            hands.hover(name, self.ids[over], chance.uniform(200, 3000))
        if "balanced on a lantern" in habits:
            hands.balance(name, self.ids[end], chance.uniform(300, 2500))
        self._step(name, end)
        self._last_button = ""
        if in_the_air:
            self._carry(PIECES[other], places[other])
        if "knocked-over piece" in habits:
            hands.nudge(PIECES[other])
        neighbours = [near for near in self._others(piece) if places[near] in (start, end)]
        if "nudged neighbour" in habits and neighbours:
            hands.nudge(PIECES[chance.choice(neighbours)])
        if "bumped table" in habits:
            hands.wait(chance.uniform(0, 500))
            hands.bump_table()

    def _step(self, name: str, space: int) -> None:
        here = self.hands.space_of(name)
        if "slide" in self.habits and here and self._steps[here][self.ids[space]] == 1:
            self.hands.slide(name, self.ids[space])
        else:
            self._carry(name, space)

    def _carry(self, name: str, space: int) -> None:
        self.hands.carry(
            name, self.ids[space], "low flight" in self.habits, "bounce" in self.habits
        )

    def _route(self, piece: int, start: int, end: int, ends: list[int]) -> list[int]:
        """The spaces that a child counts on the way."""
        island, places = self.rig.island, self.position.places
        stops = list(places[:PIRATE]) if piece == PIRATE else [island.bay]
        routes = [[start]]
        for route in routes:
            if route[-1] == end:
                break
            if len(route) == 1 or route[-1] not in stops:
                onward = [s for s in island.neighbours[route[-1]] if s in ends and s not in route]
                routes += [[*route, space] for space in onward]
        return route[1:]
