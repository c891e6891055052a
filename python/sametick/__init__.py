"""Subsystems of real games, exact to the tick and the random draw.

Each game is a module whose functions are its questions, such as
`sametick.mindustry.throughput("factory.msch")`. `Sim` steps any sim as its traces do.
"""

from . import _native, _questions
from ._answer import Answer as Answer
from ._answer import Record as Record
from ._errors import Error as Error
from ._errors import InvalidInputError as InvalidInputError
from ._errors import MalformedError as MalformedError
from ._errors import OverBudgetError as OverBudgetError
from ._games import *  # noqa: F403
from ._native import Sim as Sim
from ._native import __version__ as __version__


def sims() -> list[str]:
    """The names that `Sim` takes."""
    games = map(_questions.describe, _native.game_names())
    return [sim["name"] for game in games for sim in game["sims"]]
