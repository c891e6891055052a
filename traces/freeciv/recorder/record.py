"""Records Freeciv traces and ruleset facts. See README.md."""

import argparse
import json
import tempfile
from collections.abc import Callable
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

import secfiles
import worklists
from convert import Converter
from games import GAMES, Game
from mods import MODS
from scenarios import SCENARIOS, Scenario
from script import Script
from server import Server
from shuffle import shuffle
from tracefile import Trace

USAGE = "record OUT_DIR [--seed N] [--facts] [PATTERN...]"
SHIPPED = ["classic", "civ2civ3", "civ1", "civ2", "multiplayer", "alien", "sandbox"]


def played(server: Server, game: Game, seed: int) -> Trace:
    converter = Converter(game.ruleset if game.ruleset in SHIPPED else None, staged=False)
    converter.read(server.play(game.ruleset, game.all_settings(seed)))
    if converter.overwritten:
        print(f"  set from outside the operations: {dict(converter.overwritten)}")
    about = f"{game.players} AI players, up to {game.turns} turns of {game.ruleset}: {game.about}."
    return Trace("freeciv.city", about, "played", converter.setup, converter.steps)


def staged(server: Server, ruleset: str, scenario: Scenario, about: str, seed: int) -> Trace:
    script = Script(server.facts(ruleset), seed)
    scenario(script)
    converter = Converter(ruleset if ruleset in SHIPPED else None, staged=True)
    converter.read(server.stage(ruleset, script.lines))
    return Trace("freeciv.city", about, "called", converter.setup, converter.steps)


def shuffled(server: Server, ruleset: str, seed: int) -> Trace:
    scenario = partial(shuffle, ruleset=ruleset, seed=seed, rounds=700)
    about = f"Five {ruleset} cities whose inputs change at random between operations."
    return staged(server, ruleset, scenario, about, seed)


def catalogue(server: Server) -> dict[str, Callable[[int], Trace]]:
    """Every trace by name, as a function of a seed."""
    traces: dict[str, Callable[[int], Trace]] = {}
    for name, (ruleset, scenario) in SCENARIOS.items():
        traces[name] = partial(staged, server, ruleset, scenario, scenario.__doc__ or "")
    for ruleset in [*SHIPPED, "workshop", "defaults"]:
        traces[f"shuffle-{ruleset}"] = partial(shuffled, server, ruleset)
    for name, game in GAMES.items():
        traces[name] = partial(played, server, game)
    return traces | secfiles.catalogue(server) | worklists.catalogue(server)


def main() -> None:
    parser = argparse.ArgumentParser(prog="record", usage=USAGE, description=__doc__)
    parser.add_argument("server", type=Path, help="the binary made by link.sh")
    parser.add_argument("data", type=Path, help="the game's data folder")
    parser.add_argument("out", type=Path, help="where the results go")
    parser.add_argument("patterns", nargs="*", help="trace names, such as 'played-*'; default all")
    parser.add_argument("--seed", type=int, default=1, help="added to each trace's own seed")
    parser.add_argument("--facts", action="store_true", help="write freeciv-rulesets.json instead")
    args = parser.parse_intermixed_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as mods:
        Path(mods).chmod(0o755)  # The server may run as another user.
        for name, mod in MODS.items():
            mod.write(args.data / "classic", Path(mods) / name)
        server = Server(args.server.resolve(), [Path(mods), args.data.resolve()])
        if args.facts:
            facts = {ruleset: server.facts(ruleset) for ruleset in [*SHIPPED, "stub"]}
            (args.out / "freeciv-rulesets.json").write_text(json.dumps(facts, indent=1) + "\n")
            return
        traces = catalogue(server)
        for pattern in args.patterns:
            if not any(fnmatch(name, pattern) for name in traces):
                parser.error(f"no scenario matches {pattern}; there are: {', '.join(traces)}")
        for name, record in traces.items():
            if any(fnmatch(name, pattern) for pattern in args.patterns or ["*"]):
                print(name, flush=True)
                record(args.seed + sum(name.encode())).write(args.out, name)


if __name__ == "__main__":
    main()
