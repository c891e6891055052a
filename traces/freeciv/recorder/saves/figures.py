"""Has the probe load saved games, and writes their figures and the `freeciv.output` traces.

usage: figures.py FIGURES_SERVER DEBIAN_ROOT MODS_DIR OUT_DIR SEED GAME_DIR...
The folder of the `freeciv.city` recorder must be on PYTHONPATH.
"""

import json
import random
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pantry
import savetext
from idle import idle
from launch import Server

from tracefile import Trace

Json = dict[str, Any]
SHIPPED = {"classic", "civ2civ3", "civ1", "civ2", "multiplayer", "alien", "sandbox"}
NEVER = 1_000_000_000
DEFAULTS: Json = {"alive": True, "barbarian": False, "ai": None, "was_happy": False}
DEFAULTS |= {"had_famine": False, "rapture": 0, "anarchy": 0, "disorder": False}


@dataclass(frozen=True)
class Probe:
    binary: Path
    data: Sequence[Path]

    def load(self, save: Path, /, **options: object) -> list[Json]:
        variables = {f"PROBE_{key.upper()}": str(value) for key, value in options.items()}
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            variables["PROBE_LOG"] = str(folder / "probe.jsonl")
            shutil.copy(save, folder)
            server = Server([str(self.binary)], self.data)
            output = server.run(folder, ["--file", save.name], ["quit"], variables)
            log = [json.loads(line) for line in (folder / "probe.jsonl").read_text().splitlines()]
        if log[-1]["k"] != "finished" or "Failure loading" in output:
            raise RuntimeError(f"{save} was not loaded:\n{output[-2000:]}")
        return log

    def variant(self, save: Path, stages: Sequence[str], seed: int, rounds: int) -> list[Json]:
        """Loads a `pantry` game under a variant of that ruleset: random, or else its edges."""
        rng = random.Random(f"{seed} {stages}")
        effects = pantry.random_effects(rng, stages, 5 if len(stages) == 1 else 3) or pantry.EDGES
        with tempfile.TemporaryDirectory() as name:
            Path(name).chmod(0o755)
            numbers = rng if {"tiles", "upkeep"} & set(stages) else None
            pantry.write(self.data[-1] / "classic", Path(name) / "pantry", effects, numbers)
            return Probe(self.binary, [Path(name), *self.data]).load(save, seed=seed, rounds=rounds)


def entries(log: Sequence[Json], kind: str) -> list[Json]:
    return [without(entry, "k") for entry in log if entry["k"] == kind]


def without(entry: Json, *keys: str) -> Json:
    return {key: value for key, value in entry.items() if key not in keys}


def output_facts(log: Sequence[Json]) -> Json:
    facts = entries(log, "output_facts")[0]
    for terrain in facts["terrains"]:
        terrain["flags"].sort(key=str.lower)
    return facts


def scenes(log: Sequence[Json]) -> list[list[Json]]:
    """The log cut at each `world` line. The first part is the game as it was saved."""
    starts = [index for index, entry in enumerate(log) if entry["k"] == "world"]
    return [list(log[a:b]) for a, b in zip(starts, [*starts[1:], len(log)], strict=True)]


def in_map_order(tiles: Sequence[Json]) -> list[Json]:
    return sorted(tiles, key=lambda tile: (tile["y"], tile["x"]))


def figures(log: Sequence[Json], save: str, following: Path) -> str:
    """The text of the file that goes beside a save, with one line for each city."""
    scene = scenes(log)[0]
    world, later = scene[0], savetext.cities(following)
    keys = ("player", "name", "nation", "government", "ai")
    players = [{key: player[key] for key in keys} for player in entries(scene, "player")]
    cities = []
    for city, found in zip(entries(scene, "city"), entries(scene, "figures"), strict=True):
        row = {key: city[key] for key in ("city", "name", "owner", "x", "y", "size")}
        row |= without(found, "tiles")
        row["turns_to_grow"] = None if found["turns_to_grow"] == NEVER else found["turns_to_grow"]
        row["last_plague"] = None if found["last_plague"] < 0 else found["last_plague"]
        row["next"] = later.get(city["city"])
        row["tiles"] = [
            [tile["x"], tile["y"], int(tile["worked"]), *tile["output"]]
            for tile in in_map_order(found["tiles"])
        ]
        cities.append(row)
    head = {"save": save, **{key: world[key] for key in ("ruleset", "turn", "map")}}
    head |= entries(log, "generator")[0]
    rows = ",\n".join(compact(city) for city in cities)
    return f'{compact(head | {"players": players})[:-1]},\n"cities":[\n{rows}\n]}}\n'


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def terse(fields: Mapping[str, Any]) -> Json:
    """Leaves out what the spec gives a default for."""
    empty: tuple[object, ...] = ([], {})
    return {k: v for k, v in fields.items() if v not in empty and DEFAULTS.get(k, empty) != v}


def steps(scene: Sequence[Json]) -> Iterator[Json]:
    world = {key: scene[0][key] for key in ("techs_ever", "destroyed_wonders")}
    world["players"] = [terse(without(player, "name")) for player in entries(scene, "player")]
    world["cities"] = [terse(without(city, "name")) for city in entries(scene, "city")]
    yield {"in": {"op": "set_world", **world}}
    for found in entries(scene, "figures"):
        tiles = in_map_order(found["tiles"])
        given = [
            {k: v for k, v in tile.items() if k != "output" and (v or k in "xy")} for tile in tiles
        ]
        yield {
            "in": terse({"op": "food", "city": found["city"], "disorder": found["disorder"]})
            | {"tiles": given},
            "out": {
                "tiles": [tile["output"] for tile in tiles],
                "upkeep": [food for _, food in found["upkeep"]],
                "food": found["food"],
            },
        }


def geometry(log: Sequence[Json]) -> Iterator[Json]:
    for entry in entries(log, "distance"):
        yield {
            "in": {"op": "distance", **without(entry, "moves")},
            "out": {"moves": entry["moves"]},
        }
    for entry in entries(log, "area"):
        tiles = sorted(entry["tiles"], key=lambda place: place[::-1])
        yield {"in": {"op": "area", **without(entry, "tiles")}, "out": {"tiles": tiles}}


def setup(log: Sequence[Json]) -> Json:
    world = entries(log, "world")[0]
    if world["ruleset"] in SHIPPED:
        return {"ruleset": world["ruleset"], "map": world["map"]}
    facts = entries(log, "ruleset")[0]
    for unit in facts["units"]:
        unit["flags"].sort(key=str.lower)
    return {"ruleset": facts, "output": output_facts(log), "map": world["map"]}


def save_at(folder: Path, turn: int) -> Path:
    return next(folder.glob(f"T{turn}.sav*"))


def record(probe: Probe, debian: Server, folder: Path, out: Path, seed: int) -> None:
    """Everything that is made from the game in `folder`."""
    rules = folder.name.removesuffix("-quick")
    saves, traces = out / "saves", out / "traces"
    saves.mkdir(parents=True, exist_ok=True)
    traces.mkdir(exist_ok=True)

    def trace(name: str, about: str, start: Json, body: Iterator[Json]) -> None:
        Trace("freeciv.output", about, "called", start, list(body)).write(traces, f"output-{name}")

    def keep(game: Path, turn: int, name: str, **options: object) -> list[Json]:
        source = save_at(game, turn)
        file = f"{name}-t{turn}{''.join(source.suffixes)}"
        log = probe.load(source, seed=seed, **options)
        pairs = zip(entries(scenes(log)[0], "figures"), entries(log, "after_loading"), strict=True)
        moved = [late["ai"] for first, late in pairs if first["food"]["surplus"] != late["surplus"]]
        print(
            f"{file}: loading then changed {sum(moved)} AI and {moved.count(False)} human surpluses"
        )
        shutil.copyfile(source, saves / file)
        (saves / f"{name}-t{turn}.json").write_text(figures(log, file, save_at(game, turn + 1)))
        return log

    last = max(int(path.name[1:].split(".")[0]) for path in folder.glob("T*.sav*")) - 2
    quiet = folder.with_name(f"{folder.name}-idle")
    if not quiet.exists():
        idle(debian, save_at(folder, last), 25, quiet)
    early = keep(folder, last // 4, rules, catalogue=1, geometry=1)
    middle = keep(folder, last * 3 // 5, rules, rounds=2)
    late = keep(folder, last, rules)
    human = keep(quiet, last + 8, f"{rules}-idle")

    start = setup(late)
    (out / f"facts-{rules}.json").write_text(compact(output_facts(late)))
    real = (step for log in (late, human) for step in steps(scenes(log)[0]))
    trace(f"game-{rules}", "Every city of two saves late in a real game.", start, real)
    mixed = (step for scene in scenes(middle)[1:] for step in steps(scene))
    trace(f"shuffle-{rules}", "Random land, buildings, techs, units and moods.", start, mixed)
    sorts = (step for scene in scenes(early)[1:] for step in steps(scene))
    about = "Each terrain with each resource and improvement, under two governments."
    trace(f"terrains-{rules}", about, start, sorts)
    shape = "-".join(key for key, value in start["map"].items() if value is True) or "flat"
    about = "Distances and work areas, many of them across an edge."
    plain = {"ruleset": "classic", "map": start["map"]}
    trace(f"map-{shape.replace('_', '')}", about, plain, geometry(early))

    if rules == "classic":
        places = list(geometry(early))
        sample = [*list(steps(scenes(early)[0]))[:2], places[0], places[125]]
        trace("tiny", "One city of a young game, a distance and a work area.", start, iter(sample))
        planned = folder.with_name("classic-worklists")
        planned.mkdir(exist_ok=True)
        planned.chmod(0o777)
        probe.load(save_at(folder, last // 4), seed=seed, worklists=1, save=planned / "start")
        idle(debian, planned / "start.sav", 3, planned, "PLAIN")
        keep(planned, last // 4 + 1, "classic-worklists")
    if rules == "pantry":
        sets = {stage: [stage] for stage in pantry.STAGES}
        sets |= {"all-1": list(pantry.STAGES), "all-2": list(pantry.STAGES), "edges": []}
        for number, (name, stages) in enumerate(sets.items()):
            log = probe.variant(save_at(folder, last // 2), stages, 100 * seed + number, 3)
            body = (step for scene in scenes(log)[1:] for step in steps(scene))
            about = f"Random states under added effects: {', '.join(stages) or 'extreme ones'}."
            trace(f"effects-{name}", about, setup(log), body)


if __name__ == "__main__":
    binary, root, mods, target = (Path(path).resolve() for path in sys.argv[1:5])
    server = Server.debian(root, mods)
    for played in sys.argv[6:]:
        record(Probe(binary, server.data), server, Path(played).resolve(), target, int(sys.argv[5]))
