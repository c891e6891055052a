# Written by `.ci/python --write-stubs`.
from collections.abc import Sequence
from typing import Literal

from ._answer import Answer
from ._questions import FileLike, FolderLike

def save(
    file: FileLike,
    *,
    player: str | float | None = None,
    all: bool = False,
    city: str | float | None = None,
    disorder: str | float | Sequence[str | float] | None = None,
    no_disorder: str | float | Sequence[str | float] | None = None,
    game_data: FolderLike | Sequence[FolderLike] | None = None,
    ruleset: FileLike | FolderLike | None = None,
    assume: str | float | Sequence[str | float] | None = None,
    assume_all: Literal["true", "false"] | None = None,
    max_work: int = 4000000000,
) -> Answer:
    """Say when each city of a saved game grows or starves."""

def grow(
    ruleset: FileLike | FolderLike,
    *,
    city: str | float | None = None,
    turns: int | None = None,
    until: int | None = None,
    compare: str | float | Sequence[str | float] | None = None,
    seed: int = 1,
    seeds: int = 1000,
    summary: bool = False,
    game_data: FolderLike | Sequence[FolderLike] | None = None,
    other_rulesets: FileLike | FolderLike | Sequence[FileLike | FolderLike] | None = None,
    size: int | None = None,
    stock: int | None = None,
    surplus: str | float | None = None,
    building: str | float | Sequence[str | float] | None = None,
    elsewhere: str | float | Sequence[str | float] | None = None,
    abroad: str | float | Sequence[str | float] | None = None,
    government: str | float | Sequence[str | float] | None = None,
    nation: str | float | None = None,
    tech: str | float | Sequence[str | float] | None = None,
    terrain: str | float | None = None,
    terrain_flag: str | float | Sequence[str | float] | None = None,
    extra: str | float | Sequence[str | float] | None = None,
    unit: str | float | Sequence[str | float] | None = None,
    refund_upkeep: bool = False,
    celebrating: bool | None = None,
    disorder: bool | None = None,
    pollution: int | None = None,
    foodbox: int | None = None,
    aqueductloss: int | None = None,
    rapturedelay: int | None = None,
    assume: str | float | Sequence[str | float] | None = None,
    assume_all: Literal["true", "false"] | None = None,
    override: str | float | Sequence[str | float] | None = None,
    max_work: int = 4000000000,
) -> Answer:
    """Forecast a city turn by turn, and compare plans for it."""

def ruleset(
    ruleset: FileLike | FolderLike,
    *,
    compare: FileLike | FolderLike | None = None,
    sizes: int = 16,
    game_data: FolderLike | Sequence[FolderLike] | None = None,
    max_work: int = 4000000000,
) -> Answer:
    """Show what governs growth in a ruleset, or compare two."""
