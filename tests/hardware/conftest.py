import pytest

from pirateboard_hardware.programs import Missing
from table import lacking


@pytest.fixture(scope="session")
def with_tools():
    """Calls a function that needs another program."""

    def call(function, *arguments):
        try:
            return function(*arguments)
        except Missing as what:
            lacking(f"cannot make {what}")

    return call
