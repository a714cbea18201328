"""A person moves real pieces and looks at real LEDs, so these test the parts and the wiring."""

from pirateboard.workshop import trial
from pirateboard.workshop.doctor import Doctor, colour_faults


def test_each_lantern_lights_over_its_own_sensor(probe):
    doctor = Doctor(probe)
    probe.maker.clear_island()
    assert [*doctor.zeros(), *doctor.sensors()] == []


def test_the_other_lights_are_where_they_belong(probe):
    assert [*colour_faults(probe), *Doctor(probe).lights()] == []


def test_each_button_answers_as_itself(probe):
    assert list(Doctor(probe).buttons()) == []


def test_a_dish_counts_every_piece(probe):
    assert list(trial.dish(probe)) == []
