"""Host tools for pirateboard: the bench, the simulator and the command line."""

from pirateboard.bench import Bench
from pirateboard.errors import BadInput, LinkError, PirateboardError, Refused, Timeout, Unsupported
from referee import VERSION as __version__

__all__ = [
    "BadInput",
    "Bench",
    "LinkError",
    "PirateboardError",
    "Refused",
    "Timeout",
    "Unsupported",
    "__version__",
]
