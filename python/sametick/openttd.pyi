# Written by `.ci/python --write-stubs`.
from collections.abc import Sequence
from typing import Literal

from ._answer import Answer
from ._questions import FileLike

def save(
    file: FileLike,
    *,
    vehicle: str | float | None = None,
    station: str | float | None = None,
    company: int | None = None,
    feeder_share: int | None = None,
    top: int = 10,
) -> Answer:
    """A saved game's losing legs, its loads and its waiting cargo."""

def income(
    *,
    cargo: str | float,
    amount: int,
    distance: int,
    speed: str | float | None = None,
    vehicle: str | float | None = None,
    days: int | None = None,
    age: int | None = None,
    seconds: int | None = None,
    minutes: float | None = None,
    all_cargoes: bool = False,
    config: FileLike | None = None,
    climate: Literal["temperate", "arctic", "tropic", "toyland"] | None = None,
    year: int | None = None,
    inflation: bool | None = None,
    interest: int | None = None,
    plane_speed: int | None = None,
    wallclock: bool | None = None,
) -> Answer:
    """What one delivery pays, and why."""

def plan(
    *,
    cargo: str | float,
    vehicle: str | float | Sequence[str | float],
    speed: str | float | Sequence[str | float],
    capacity: int | Sequence[int],
    distance: str | float | Sequence[str | float],
    running_cost: int | Sequence[int] | None = None,
    stops: str | float | None = None,
    round_trip: str | float | None = None,
    both_ways: bool = False,
    config: FileLike | None = None,
    climate: Literal["temperate", "arctic", "tropic", "toyland"] | None = None,
    year: int | None = None,
    inflation: bool | None = None,
    interest: int | None = None,
    plane_speed: int | None = None,
    wallclock: bool | None = None,
) -> Answer:
    """What a vehicle would earn in a year, the distance that pays best, and how several compare."""

def route(
    file: FileLike,
    *,
    feeder_share: int | None = None,
    shares: int | Sequence[int] | None = None,
    compare: FileLike | Sequence[FileLike] | None = None,
    config: FileLike | None = None,
    climate: Literal["temperate", "arctic", "tropic", "toyland"] | None = None,
    year: int | None = None,
    inflation: bool | None = None,
    interest: int | None = None,
    plane_speed: int | None = None,
    wallclock: bool | None = None,
    max_work: int = 4000000000,
) -> Answer:
    """A feeder chain's ledger: each leg's credit, each vehicle's profit, and what the company gets."""

def settings(file: FileLike) -> Answer:
    """The settings that the game really takes from an openttd.cfg or a save."""
