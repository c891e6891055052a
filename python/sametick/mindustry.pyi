# Written by `.ci/python --write-stubs`.
from collections.abc import Sequence
from typing import Literal

from ._answer import Answer
from ._native import World as World
from ._questions import FileLike, FolderLike

def throughput(
    schematic: FileLike | FolderLike,
    *,
    ticks: int = 18000,
    fps: float = 60.0,
    rules: Literal["v7", "v8"] = "v8",
    orders: int | None = None,
    seed: int = 1,
    no_processors: bool = False,
    power: Literal["outside", "own", "cold"] = "outside",
    suggest: bool = False,
    feed: Literal["search", "rule"] = "search",
    trials: int = 360,
    source: str | float | Sequence[str | float] | None = None,
    outlet: str | float | Sequence[str | float] | None = None,
    stock: str | float | Sequence[str | float] | None = None,
    drain: str | float | Sequence[str | float] | None = None,
    limit: str | float | Sequence[str | float] | None = None,
    boosted: bool = False,
    supply: str | float | Sequence[str | float] | None = None,
    thorium_delay: int | None = None,
    ground: str | float | Sequence[str | float] | None = None,
    ore: str | float | None = None,
    wall: str | float | Sequence[str | float] | None = None,
    heat: str | float | Sequence[str | float] | None = None,
    keep_empty: str | float | Sequence[str | float] | None = None,
    only_given: bool = False,
    edits: FileLike | None = None,
    remove: str | float | Sequence[str | float] | None = None,
    replace: str | float | Sequence[str | float] | None = None,
    place: str | float | Sequence[str | float] | None = None,
    rotate: str | float | Sequence[str | float] | None = None,
    set: str | float | Sequence[str | float] | None = None,
    max_work: int = 4000000000,
    engine: Literal["tuned", "plain"] = "tuned",
) -> Answer:
    """Feed a schematic, run it, and report what it really makes and what holds it back."""

def compare(
    schematics: FileLike | FolderLike | Sequence[FileLike | FolderLike],
    *,
    by: Literal["output", "tile", "cost", "work"] = "output",
    ticks: int = 18000,
    fps: float = 60.0,
    rules: Literal["v7", "v8"] = "v8",
    feed: Literal["search", "rule"] = "search",
    trials: int = 360,
    max_work: int = 4000000000,
    engine: Literal["tuned", "plain"] = "tuned",
) -> Answer:
    """Set schematics side by side, or rank a folder of them."""

def logic(
    file: FileLike,
    *,
    ticks: int = 3600,
    list: int = 0,
    seed: int = 1,
    set: str | float | Sequence[str | float] | None = None,
    processor: Literal["micro", "logic", "hyper"] | None = None,
    link: str | float | Sequence[str | float] | None = None,
    number: int | None = None,
    max_work: int = 4000000000,
) -> Answer:
    """Run a processor's program, and see where its time goes."""

def bench(
    schematic: FileLike | FolderLike | None = None,
    *,
    size: int | Sequence[int] | None = None,
    ticks: int | None = None,
    rules: Literal["v7", "v8"] = "v8",
    seed: int = 1,
    max_work: int = 4000000000,
) -> Answer:
    """Time both engines on this machine, on generated worlds or on your schematic."""
