from contextlib import ExitStack

import pytest

from pirateboard import Bench


@pytest.fixture
def game():
    """Starts a game on a new simulated board: red and blue, unless told otherwise."""
    with ExitStack() as benches:

        def start(colours=("red", "blue"), rolls=None, settings=None, seed=1, **position):
            bench = benches.enter_context(Bench.simulated(settings=settings, seed=seed))
            bench.start(list(colours), position or None, rolls)
            return bench

        yield start
