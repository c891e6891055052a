"""Records NetHack traces and fact tables. See README.md."""

import argparse
import hashlib
import json
import tempfile
from contextlib import closing
from fnmatch import fnmatch
from importlib import import_module
from pathlib import Path

import traces
from game import Game
from scenario import SCENARIOS, Scenario

USAGE = "record OUT_DIR [--seed N] [--facts] [PATTERN...]"
SCENARIO_MODULES = ("play_turns", "play_status", "play_runs", "play_corridors")
VECTOR_SEEDS = (0, 1, 42, 0x0123456789ABCDEF, 2**64 - 1)
VECTOR_POSITIONS = (0, 1, 2, 3, 255, 256, 257, 1023)


def record(scenario: Scenario, build: Path, output: Path, series: int) -> None:
    digest = hashlib.sha256(f"{scenario.name}/{series}".encode()).digest()
    seed = int.from_bytes(digest[: 1 if scenario.plain else 8])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "game"
        with closing(Game(build, folder, seed, scenario.role, scenario.pet)) as game:
            scenario.play(game)
        setup, steps, stopped = traces.read_log(game.log)
    header = {
        "format": "sametick-trace/1",
        "sim": "nethack." + scenario.name.split("-")[0],
        "name": scenario.name,
        "about": scenario.about,
        "evidence": "called" if scenario.called else "staged" if game.staged else "played",
        "original": traces.ORIGINAL,
        "setup": setup,
    }
    steps = scenario.rewrite(steps)
    suffix = ".jsonl" if scenario.plain else ".jsonl.gz"
    traces.write(output / (scenario.name + suffix), header, steps)
    print(scenario.name, len(steps), "steps", f"(stopped early: {stopped})" if stopped else "")


def write_table(path: Path, key: str, rows: list[traces.Json]) -> None:
    body = ",\n".join("  " + json.dumps(row) for row in rows)
    path.write_text(f'{{"game": "NetHack", "version": "3.6.7", "{key}": [\n{body}\n]}}\n')


def dump_tables(build: Path, output: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        with closing(Game(build, Path(scratch) / "game", 1, "Valkyrie", False)) as game:
            game.tell("species")
            for seed in VECTOR_SEEDS:
                game.stage("vectors", seed)
        species, *rest = map(json.loads, game.log.read_text().splitlines())
    monsters = [row | {"symbol": chr(row["symbol"])} for row in species["table"]]
    write_table(output / "nethack-monsters.json", "monsters", monsters)
    vectors = [entry["vectors"] for entry in rest]
    for vector in vectors:
        vector["outputs"] = [[at, vector["outputs"][at]] for at in VECTOR_POSITIONS]
    write_table(output / "nethack-rng.json", "vectors", vectors)


def main() -> None:
    parser = argparse.ArgumentParser(prog="record", usage=USAGE, description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with the probed game and its data")
    parser.add_argument("output", type=Path)
    parser.add_argument("patterns", nargs="*", help="trace names, such as 'turns-*'; default all")
    parser.add_argument("--seed", type=int, default=0, help="picks another series of games")
    parser.add_argument("--facts", action="store_true", help="dump the fact tables instead")
    arguments = parser.parse_intermixed_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    if arguments.facts:
        dump_tables(arguments.build.resolve(), arguments.output)
        return
    for module in SCENARIO_MODULES:
        import_module(module)
    names = [scenario.name for scenario in SCENARIOS]
    for pattern in arguments.patterns:
        if not any(fnmatch(name, pattern) for name in names):
            parser.error(f"no scenario matches {pattern}; there are: {', '.join(names)}")
    for scenario in SCENARIOS:
        if any(fnmatch(scenario.name, pattern) for pattern in arguments.patterns or ["*"]):
            record(scenario, arguments.build.resolve(), arguments.output, arguments.seed)


if __name__ == "__main__":
    main()
