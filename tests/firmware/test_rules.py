import random

import pytest

from referee import game as games
from referee import island as island_format
from referee import rules
from referee.game import UNDO_DEPTH, Game
from referee.names import PIRATE
from referee.rules import ANSWER, KEYED, THROWN, IllegalAction, Position
from table import ISLAND, LARGE_ISLAND, SMALL_ISLAND

RED, YELLOW, GREEN, BLUE = range(4)
at = ISLAND.index


def position(red="bay", blue="bay", pirate="lair", **options):
    result = Position(ISLAND, [RED, BLUE], **options)
    result.places[RED], result.places[BLUE], result.places[PIRATE] = at(red), at(blue), at(pirate)
    return result


def carry(result, colour, first, second):
    result.hidden[colour] >>= first + second
    result.chests[2 * colour], result.chests[2 * colour + 1] = first, second


def play(result, *actions):
    for action in actions:
        result.play(at(action) if isinstance(action, str) else action)
    return result


def legal_actions(result):
    if result.phase == rules.ROLL:
        return [kind + face for kind in (KEYED, THROWN) for face in rules.FACES]
    return result.ends() or [ANSWER + number for number in result.answers()]


def random_position(chance, island=ISLAND):
    colours = chance.sample(range(4), chance.randint(2, 4))
    options = chance.random() < 0.5, chance.random() < 0.5, chance.randint(1, 3)
    return Position(island, colours, *options)


@pytest.mark.parametrize(
    ("places", "face", "ends"),
    [
        ({}, 2, "r13 r14 r15 r16"),
        ({"pirate": "r14"}, 4, "r15 r16 r17 r18 reef"),
        ({"red": "cave", "pirate": "r2"}, 4, ""),
        ({"red": "m2"}, 3, "m1 r10 r11 r9"),
        ({"red": "m2"}, 5, "m2 m3 m4 r1"),
        ({"pirate": "r14"}, 5, "r11 r12 r13 r15 r16 r17 well"),
        ({"red": "r14", "pirate": "r15"}, 3, "bay r11 r12 r13 well"),  # the bay ends a move
        ({"red": "lair"}, 1, "m2 m3"),  # out of the pirate's space, either way
        ({"red": "m3", "pirate": "r5"}, 2, "lair m2 m4 r1"),  # through the empty lair
        ({"red": "lair", "blue": "m3"}, 5, "m1 m2 m3 r10"),  # he leaves a sailor freely
    ],
)
def test_legal_ends(places, face, ends):
    result = play(position(**places), KEYED + face)
    assert sorted(ISLAND.ids[end] for end in result.ends()) == ends.split()
    assert result.turn == (RED if ends else BLUE)


def test_play_goes_clockwise_from_whoever_begins():
    result = Position(ISLAND, [GREEN, RED, BLUE])
    assert result.players() == [GREEN, BLUE, RED]
    assert play(result, KEYED + 1, "r14").turn == BLUE


def test_a_gem_is_stowed_in_the_chosen_compartment_or_left():
    taken = play(position(red="r2"), KEYED + 1, "cave", ANSWER + 3)
    assert (list(taken.chests[:2]), taken.hideouts(RED, True)) == ([0, 1], [2, 3, 4, 5])
    left = play(position(red="r2"), KEYED + 1, "cave", ANSWER)
    assert (left.carried(RED), left.hideouts(RED, False), left.turn) == (0, [], BLUE)


def test_a_hideout_without_your_gem_asks_nothing():
    result = position(red="r17")
    carry(result, RED, 1, 0)
    assert play(result, KEYED + 1, "reef").phase == rules.ROLL


def test_the_bay_empties_both_compartments_and_five_aboard_win():
    result = position(red="r14")
    carry(result, RED, 2, 3)
    play(result, KEYED + 4, "bay")
    assert (result.phase, result.turn, result.aboard[RED]) == (rules.WON, RED, 5)


@pytest.mark.parametrize(
    ("quarters", "holds_gems", "empty"), [(1, 2, 4), (2, 3, 1), (3, 4, 2)], ids=str
)
def test_turning_a_chest_carries_its_gems_clockwise(quarters, holds_gems, empty):
    for opened, found in ((holds_gems, 2), (empty, 0)):
        result = position(blue="m3")
        carry(result, BLUE, 1, 0)
        result.chests[2 * BLUE], result.hidden[BLUE] = 2, 0b00011
        result.aboard[BLUE] = 1
        play(result, KEYED + 5, "m3", ANSWER + quarters)
        assert result.waiting_for() == BLUE
        assert play(result, ANSWER + opened).found == found
        assert result.facing[BLUE] == quarters


def test_gems_go_back_unasked_when_every_free_hideout_gets_one():
    result = position(blue="m3")
    carry(result, BLUE, 2, 0)
    play(result, KEYED + 5, "m3", ANSWER + 2, ANSWER + 3)
    assert (result.phase, result.hideouts(BLUE, False)) == (rules.ROLL, [])


def test_sailors_are_inspected_clockwise_from_the_roller_but_not_his_own_or_empty_chests():
    result = Position(ISLAND, [GREEN, BLUE, RED, YELLOW])
    for colour in range(4):
        result.places[colour] = at("m3")
        carry(result, colour, colour != RED, 0)
    play(result, KEYED + 5, "m3")
    inspected = []
    while result.phase == rules.TURN_CHEST:
        inspected.append(result.inspected)
        play(result, ANSWER + 2, ANSWER + 1)
    assert (inspected, result.turn) == ([BLUE, YELLOW], BLUE)


def test_wooden_chests_take_the_gem_unasked_and_refuse_an_impossible_count():
    result = play(position(red="m4", blue="r2", pirate="r3", wooden=True), KEYED + 3, "cave")
    assert (result.carried(RED), result.turn) == (1, BLUE)
    play(result, KEYED + 1, "r1", KEYED + 5, "r2", KEYED + 5, "cave")
    assert (result.phase, result.answers()) == (rules.COUNT_GEMS, [1, 0])
    with pytest.raises(IllegalAction):
        result.play(ANSWER + 2)


@pytest.mark.parametrize(
    ("options", "phase"),
    [({}, "roll"), ({"arrows": True}, "pick_chest"), ({"arrows": True, "wooden": True}, "roll")],
)
def test_arrows_ask_only_in_the_variant_with_light_chests(options, phase):
    assert rules.PHASES[play(position(red="r2", **options), KEYED + 1, "r3").phase] == phase


@pytest.mark.parametrize("path", [None, SMALL_ISLAND, LARGE_ISLAND])
@pytest.mark.parametrize("seed", range(8))
def test_random_play_conserves_gems_and_reaches_a_winner(path, seed):
    chance = random.Random(seed)
    island = island_format.parse(path.read_bytes()) if path else ISLAND
    result = random_position(chance, island)
    for _ in range(200_000):
        if result.phase == rules.WON:
            break
        result.play(chance.choice(legal_actions(result)))
        for colour in result.players():
            in_hand = result.found if result.inspected == colour else 0
            hidden = result.hidden[colour].bit_count()
            total = hidden + result.carried(colour) + in_hand + result.aboard[colour]
            assert total == len(island.hideouts)
    assert (result.phase, result.aboard[result.turn]) == (rules.WON, len(island.hideouts))


@pytest.mark.parametrize("seed", range(10))
def test_undo_and_saving_restore_the_position_and_illegal_actions_change_nothing(seed):
    chance = random.Random(seed)
    game, before = Game(random_position(chance)), []
    for _ in range(600):
        legal = legal_actions(game.position)
        packed = game.position.pack()
        illegal = chance.choice([action for action in range(90) if action not in legal])
        with pytest.raises(IllegalAction):
            game.play(illegal)
        assert game.position.pack() == packed
        if game.depth and (chance.random() < 0.25 or not legal):
            game.undo()
            assert game.position.pack() == before.pop()
        else:
            before.append(packed)
            game.play(chance.choice(legal))
    copy = games.loads(ISLAND, game.dumps())
    assert (copy.position.pack(), copy.undone_faces) == (game.position.pack(), game.undone_faces)
    assert UNDO_DEPTH - 20 < copy.depth == game.depth
    while copy.depth:
        copy.undo()
        assert copy.position.pack() == before.pop()
