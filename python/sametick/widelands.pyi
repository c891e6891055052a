# Written by `.ci/python --write-stubs`.
from collections.abc import Sequence

from ._answer import Answer
from ._questions import FileLike, FolderLike

def site(
    site: FileLike | FolderLike,
    *,
    name: str | float | None = None,
    addon: FolderLike | Sequence[FolderLike] | None = None,
    game_data: FolderLike | None = None,
    needs: str | float | Sequence[str | float] | None = None,
    not_needed: str | float | Sequence[str | float] | None = None,
    supply: str | float | Sequence[str | float] | None = None,
    slope: int = 0,
    ground: int | Sequence[int] | None = None,
    field: str | float | Sequence[str | float] | None = None,
    seed: int = 1,
    seeds: int = 1,
    max_work: int = 4000000000,
) -> Answer:
    """One production site's true cycle, rates and productivity, and where its time goes."""

def table(
    data: FileLike | FolderLike | None = None,
    *,
    tribe: str | float | None = None,
    compare: FileLike | FolderLike | None = None,
    addon: FolderLike | Sequence[FolderLike] | None = None,
    game_data: FolderLike | None = None,
    needs: str | float | Sequence[str | float] | None = None,
    not_needed: str | float | Sequence[str | float] | None = None,
    supply: str | float | Sequence[str | float] | None = None,
    slope: int = 0,
    ground: int | Sequence[int] | None = None,
    field: str | float | Sequence[str | float] | None = None,
    seed: int = 1,
    seeds: int = 1,
    max_work: int = 4000000000,
) -> Answer:
    """The true cycle and rates of every site of a tribe, an add-on or the game, or what an edit changed."""

def chain(
    ware: str | float | Sequence[str | float],
    *,
    tribe: str | float,
    per_minute: float | None = None,
    compare: FileLike | FolderLike | None = None,
    maker: str | float | Sequence[str | float] | None = None,
    without: str | float | Sequence[str | float] | None = None,
    data: FileLike | FolderLike | None = None,
    addon: FolderLike | Sequence[FolderLike] | None = None,
    game_data: FolderLike | None = None,
    slope: int = 0,
    ground: int | Sequence[int] | None = None,
    field: str | float | Sequence[str | float] | None = None,
    seed: int = 1,
    max_work: int = 4000000000,
) -> Answer:
    """How many of each building feed some wares, and what they cost."""

def soldier(
    *,
    tribe: str | float | Sequence[str | float] | None = None,
    levels: str | float | None = None,
    every: float | None = None,
    maker: str | float | Sequence[str | float] | None = None,
    without: str | float | Sequence[str | float] | None = None,
    data: FileLike | FolderLike | None = None,
    addon: FolderLike | Sequence[FolderLike] | None = None,
    game_data: FolderLike | None = None,
    slope: int = 0,
    ground: int | Sequence[int] | None = None,
    field: str | float | Sequence[str | float] | None = None,
    seed: int = 1,
    max_work: int = 4000000000,
) -> Answer:
    """The time, wares and buildings that a trained soldier takes."""

def check(
    then: FolderLike | Sequence[FolderLike] | None = None,
    *,
    addon: FolderLike | Sequence[FolderLike] | None = None,
    game_data: FolderLike | None = None,
    tribe: str | float | Sequence[str | float] | None = None,
) -> Answer:
    """Whether the game would load some add-ons, and what they change."""
