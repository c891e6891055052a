# Written by `.ci/python --write-stubs`.
from collections.abc import Sequence
from typing import Literal

from ._answer import Answer
from ._questions import FileLike, FolderLike

def mission(
    name: str | float,
    *,
    from_: str | float | None = None,
    game_data: FolderLike,
    plugin: FolderLike | Sequence[FolderLike] | None = None,
    pilot: FileLike | None = None,
    event: str | float | Sequence[str | float] | None = None,
    set: str | float | Sequence[str | float] | None = None,
    max_work: int = 4000000000,
) -> Answer:
    """Where a mission is offered and at what odds, where it leads, or why it is not offered."""

def offers(
    planet: str | float,
    *,
    game_data: FolderLike,
    plugin: FolderLike | Sequence[FolderLike] | None = None,
    pilot: FileLike | None = None,
    event: str | float | Sequence[str | float] | None = None,
    set: str | float | Sequence[str | float] | None = None,
    max_work: int = 4000000000,
) -> Answer:
    """What a planet can offer, with each job's pay per jump, and what stops the rest."""

def check(
    *,
    allow: Literal[
        "source",
        "destination",
        "unset-condition",
        "circle",
        "deadline",
        "payment",
        "syntax",
        "unknown-name",
        "duplicate",
    ]
    | Sequence[
        Literal[
            "source",
            "destination",
            "unset-condition",
            "circle",
            "deadline",
            "payment",
            "syntax",
            "unknown-name",
            "duplicate",
        ]
    ]
    | None = None,
    game_data: FolderLike,
    plugin: FolderLike | Sequence[FolderLike] | None = None,
    pilot: FileLike | None = None,
    event: str | float | Sequence[str | float] | None = None,
    set: str | float | Sequence[str | float] | None = None,
    max_work: int = 4000000000,
) -> Answer:
    """Review a plugin for missions that cannot be offered, finished in time or paid."""
