# Written by `.ci/python --write-stubs`.

from ._answer import Answer
from ._questions import FileLike, FolderLike

def duel(
    file: FileLike,
    *,
    game_data: FolderLike | None = None,
    seed: int | None = None,
    rounds: int = 200,
) -> Answer:
    """Who falls first, the odds of each blow, and what other equipment would change."""

def battlefield(
    file: FileLike, *, game_data: FolderLike | None = None, seed: int | None = None
) -> Answer:
    """Generate a request's levels, place both sides and draw the result."""
