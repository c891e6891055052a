"""Entry point inside the game. The job comes as JSON in the environment."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from random import Random

from . import game, income, packets, views
from .game import Json
from .native import hook, symbol, u8
from .network import Watcher
from .staging import Stager


def _direct_calls(job: Json) -> None:
    folder, rng = Path(job["out"]), Random(job["seed"])
    if job["task"] == "called":
        for traces in (packets.traces, income.traces):
            for trace in traces(rng):
                trace.write(folder)
    elif job["task"] == "benchmark":
        income.benchmark()
    else:
        tables = {
            "industries": views.industry_table(job["climate"]),
            "cargoes": income.table()[job["climate"]],
        }
        (folder / "tables.json").write_text(json.dumps(tables))
    os._exit(0)


def _start_watching(job: Json) -> Watcher:
    watcher = Watcher()
    stager = Stager(watcher, job["staging"], Random(job["seed"])) if "staging" in job else None

    def at_boundary() -> None:
        if watcher.tick >= job["ticks"]:
            watcher.flush(everything=True)
            watcher.trace.write(Path(job["out"]))
            os._exit(0)
        if stager:
            stager.tick()

    watcher.at_boundary = at_boundary
    watcher.start(job["name"], job["about"], "staged" if stager else "played", job["climate"])
    return watcher


def install() -> None:
    job = json.loads(os.environ["PROBE_JOB"])
    watcher: Watcher | None = None
    ends: list[int] = []

    def on_game_loop(proceed: Callable[[], int], *_: int) -> None:
        if u8(symbol("_game_mode")) == 1:
            _direct_calls(job)
        proceed()

    def on_station(proceed: Callable[[], int], station: int, *_: int) -> None:
        nonlocal watcher
        if watcher:
            watcher.on_station(proceed, station, station == ends[0], station == ends[-1])
            return
        proceed()
        if game.pool("_sign_pool"):  # the game script puts up a sign when it has finished building
            ends[:] = game.pool("_station_pool").values()
            if station == ends[-1]:
                watcher = _start_watching(job)

    if job["task"] == "network":
        hook("_Z17LoadUnloadStationP7Station", on_station)
    else:
        hook("_Z13StateGameLoopv", on_game_loop)
