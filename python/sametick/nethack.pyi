# Written by `.ci/python --write-stubs`.
from collections.abc import Sequence
from typing import Literal

from ._answer import Answer
from ._questions import FileLike

def speed(
    monsters: str | float | Sequence[str | float],
    *,
    form: str | float | None = None,
    speed: Literal["normal", "fast", "very_fast"] = "normal",
    burden: Literal[
        "unencumbered", "burdened", "stressed", "strained", "overtaxed", "overloaded"
    ] = "unencumbered",
    steed: str | float | None = None,
    gallop: bool = False,
    gap: int = 3,
    turns: int = 20,
    stand: bool = False,
    timeline: bool = False,
    seed: int | None = None,
    species: FileLike | None = None,
    max_work: int = 4000000000,
) -> Answer:
    """Exact odds against monsters: actions per turn, double moves, and being caught."""

def species(part: str | float | None = None, *, species: FileLike | None = None) -> Answer:
    """List the species and their speeds."""

def corridors(
    *,
    rooms: str | float | None = None,
    map: FileLike | None = None,
    keep_order: bool = False,
    seed: int = 1,
    skip: int = 0,
    difficulty: int = 1,
    no_mimics: bool = False,
    joins: bool = False,
    draws: bool = False,
    seeds: int | None = None,
    max_work: int = 4000000000,
) -> Answer:
    """Dig a layout's corridors as the game would, with doors, secret passages and boulders."""
