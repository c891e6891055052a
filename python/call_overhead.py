"""Times one small step through `sametick.Sim`, and the same through `sametick serve`."""

from __future__ import annotations

import json
import subprocess
import sys
import timeit
from collections.abc import Callable

import sametick
from sametick import mindustry, wesnoth

SETUP = {"rng": {"seed": 1}}
OP = {"op": "random", "count": 1}
CALLS = 1000


def microseconds(call: Callable[[], object]) -> float:
    return min(timeit.repeat(call, number=CALLS, repeat=5)) / CALLS * 1e6


def main() -> None:
    command = [sys.executable, "-m", "sametick", "serve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as it:

        def through_pipe(request: object) -> object:
            assert it.stdin and it.stdout
            print(json.dumps(request), file=it.stdin, flush=True)
            return json.loads(it.stdout.readline())

        through_pipe({"sim": "openttd.packets", "setup": SETUP})
        sim = sametick.Sim("openttd.packets", SETUP)
        assert sim.step(OP) == through_pipe({"in": OP})
        piped = microseconds(lambda: through_pipe({"in": OP}))

    world = mindustry.World(4, 4)
    predictor = wesnoth.Predictor()
    elf, grunt = wesnoth.Unit("Elvish Fighter"), wesnoth.Unit("Orcish Grunt")
    for name, time in [
        ("a step through the line protocol", piped),
        ("Sim.step", microseconds(lambda: sim.step(OP))),
        ("World.advance(1), of an empty world", microseconds(lambda: world.advance(1))),
        ("Predictor.odds, the whole fight", microseconds(lambda: predictor.odds(elf, grunt))),
    ]:
        print(f"{name:38}{time:7.2f} us {piped / time:7.1f}x")


if __name__ == "__main__":
    main()
