import os

import pytest

from pirateboard_hardware.programs import Missing


@pytest.fixture(scope="session")
def with_tools():
    """Calls a function that needs another program: CI must have it; elsewhere the test skips."""

    def call(function, *arguments):
        try:
            return function(*arguments)
        except Missing as what:
            assert not os.environ.get("CI"), what
            pytest.skip(f"cannot make {what}")

    return call
