# Written by `.ci/python --write-stubs`.
from collections.abc import Sequence

from ._answer import Answer
from ._native import Fate as Fate
from ._native import Forecast as Forecast
from ._native import Predictor as Predictor
from ._native import Unit as Unit
from ._questions import FileLike, FolderLike

def fight(
    units: str | float | Sequence[str | float],
    *,
    terrain: str | float = "grassland",
    time: str | float | None = None,
    experience: int = 100,
    reduced: bool = False,
    outcomes: bool = False,
    addon: FolderLike | Sequence[FolderLike] | None = None,
    game_data: FolderLike | None = None,
    define: str | float | Sequence[str | float] | None = None,
    max_work: int = 4000000000,
) -> Answer:
    """The true odds of an attack and what the dialog hides, or the best order for several."""

def save(
    file: FileLike,
    *,
    side: int | None = None,
    addon: FolderLike | Sequence[FolderLike] | None = None,
    game_data: FolderLike | None = None,
    define: str | float | Sequence[str | float] | None = None,
    max_work: int = 4000000000,
) -> Answer:
    """The attacks open between neighbouring enemies in a save, best first."""

def matrix(
    sides: str | float | Sequence[str | float] | None = None,
    *,
    terrain: str | float = "grassland",
    time: str | float | None = None,
    reduced: bool = False,
    before: FolderLike | Sequence[FolderLike] | None = None,
    before_game_data: FolderLike | None = None,
    addon: FolderLike | Sequence[FolderLike] | None = None,
    game_data: FolderLike | None = None,
    define: str | float | Sequence[str | float] | None = None,
    max_work: int = 4000000000,
) -> Answer:
    """Two factions, or an add-on's units, against each other: damage dealt and taken per gold."""

def units(
    part: str | float | None = None,
    *,
    addon: FolderLike | Sequence[FolderLike] | None = None,
    game_data: FolderLike | None = None,
    define: str | float | Sequence[str | float] | None = None,
) -> Answer:
    """List the core unit types, or those that an add-on adds."""
